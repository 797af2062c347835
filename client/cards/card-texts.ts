import { useQuery } from '@tanstack/react-query'
import { AtomMap, type Editor, type TLShapeId, useValue } from 'tldraw'
import { type CardProps, type CardShape, headOf } from '../../cards/record.ts'
import { queries } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { download, upload } from './uploads.ts'

/** Reads and writes a card's whole text. A long one is an upload, and is kept here until that is stored. */

const AT_REST = 600
const RETRY = 5000

const unsaved = new AtomMap<TLShapeId, string>('unsaved texts')

addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault())

/** `isLoading` says that it is still an earlier text, or nothing. */
export function useWholeText(shape: CardShape | undefined): {
  text?: string
  isLoading: boolean
  error?: Error
} {
  const { board } = useBoard()
  const whole = shape?.props.whole
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['text', whole],
    queryFn: async () => (await download(board.id, whole!)).text(),
    enabled: Boolean(whole),
    staleTime: Infinity,
    placeholderData: (earlier) => earlier,
  })
  const typed = useValue('unsaved', () => shape && unsaved.get(shape.id), [shape?.id])
  if (typed !== undefined || !whole) return { text: typed ?? shape?.props.text, isLoading: false }
  return { text: data, isLoading: data === undefined || isPlaceholderData, error: error ?? undefined }
}

export function setProps(editor: Editor, id: TLShapeId, props: Partial<CardProps>): void {
  const shape = editor.getShape<CardShape>(id)
  if (shape && !editor.isDisposed) editor.updateShape({ id, type: shape.type, props })
}

export function setText(
  editor: Editor,
  board: string,
  id: TLShapeId,
  text: string,
  onFailure: (error: unknown) => void,
): void {
  const head = headOf(text)
  if (head === text) {
    unsaved.delete(id)
    setProps(editor, id, { text, whole: '' })
    return
  }
  unsaved.set(id, text)
  async function save(): Promise<void> {
    if (unsaved.get(id) !== text) return
    try {
      const whole = await upload(board, new Blob([text]))
      queries.setQueryData(['text', whole], text)
      if (unsaved.get(id) !== text) return
      setProps(editor, id, { text: head, whole })
      unsaved.delete(id)
    } catch (error) {
      onFailure(error)
      setTimeout(save, RETRY)
    }
  }
  setTimeout(save, AT_REST)
}
