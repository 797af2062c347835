import { useQuery } from '@tanstack/react-query'
import { useValue } from 'tldraw'
import { type CardPart, type CardShape, textKeyOf } from '../../cards/record.ts'
import { useBoard } from '../board/board-context.ts'
import { download } from './uploads.ts'

/** A card's text or title as this person has it, while that is ahead of its record. */
export function useTyped(shape: CardShape | undefined, part: CardPart): string | undefined {
  const { outbox } = useBoard()
  const id = shape?.id
  return useValue('typed', () => id && outbox.texts.get(textKeyOf(id, part))?.shown.get(), [outbox, id, part])
}

export const wholeTextQuery = (
  board: string,
  whole: string,
): { queryKey: string[]; queryFn(): Promise<string> } => ({
  queryKey: ['text', whole],
  queryFn: async () => (await download(board, whole)).text(),
})

/** A card's whole text. `isLoading` says that it is still an earlier text, or nothing. */
export function useWholeText(shape: CardShape | undefined): {
  text?: string
  isLoading: boolean
  error?: Error
} {
  const { board } = useBoard()
  const whole = shape?.props.whole
  const typed = useTyped(shape, 'text')
  const { data, error, isPlaceholderData } = useQuery({
    ...wholeTextQuery(board.id, whole ?? ''),
    enabled: Boolean(whole) && typed === undefined,
    staleTime: Infinity,
    placeholderData: (earlier) => earlier,
  })
  if (typed !== undefined || !whole) return { text: typed ?? shape?.props.text, isLoading: false }
  return { text: data, isLoading: data === undefined || isPlaceholderData, error: error ?? undefined }
}
