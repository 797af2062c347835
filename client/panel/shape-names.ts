import { useQuery } from '@tanstack/react-query'
import { type Editor, getArrowBindings, type TLShape, type TLShapeId, useEditor, useValue } from 'tldraw'
import { isCard, labelOf as labelOfCard } from '../../cards/record.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { ShapeLink } from '../../protocol/operations/common.ts'
import { isHandle } from '../../protocol/shape-names.ts'
import { clip } from '../../protocol/wording.ts'
import { formOf } from '../../shapes/geo/forms.ts'
import { call, queries } from '../api.ts'
import { useBoard } from '../board/board-context.ts'

/** Shapes as people know them. Agents call a shape that has no id of its own by a handle, such as `_6`. */

/** A handle, or the id of an arrow that has one at an end. */
const HANDLE = String.raw`_\d+>[\w-]+|[\w-]+>_\d+|_\d+`
const HANDLES = new RegExp(String.raw`"(${HANDLE})"|(?<![\w/.-])(${HANDLE})(?!\w)`, 'g')
const KINDS: Record<string, string> = { draw: 'drawing', note: 'sticky note' }
const LENGTH = 24

const textOf = (editor: Editor, shape: TLShape): string | undefined =>
  isCard(shape) ? labelOfCard(shape) : editor.getShapeUtil(shape).getText(shape)?.trim()

/** A shape by its text, its two ends, the id that an agent chose for it, or what kind of shape it is. */
export function labelOf(editor: Editor, record: string, id = ''): string {
  const shape = editor.getShape(record as TLShapeId)
  const chosen = id.split('>').some(isHandle) ? '' : id
  if (!shape) return clip(chosen || 'Removed shape', LENGTH)
  const text = textOf(editor, shape)
  const { start, end } = !text && shape.type === 'arrow' ? getArrowBindings(editor, shape) : {}
  if (start && end) return `${labelOf(editor, start.toId)} → ${labelOf(editor, end.toId)}`
  const kind =
    shape.type === 'geo'
      ? (formOf(shape) ?? shape.props.geo).replace('-', ' ')
      : (KINDS[shape.type] ?? shape.type)
  return clip(text || chosen || kind.replace(/^./, (first) => first.toUpperCase()), LENGTH).replace(
    /\s+/g,
    ' ',
  )
}

function linksQuery(
  board: string,
  text: string,
): { queryKey: string[]; queryFn(): Promise<ShapeLink[]>; staleTime: number; enabled: boolean } {
  const ids = [...new Set(Array.from(text.matchAll(HANDLES), ([, quoted, bare]) => (quoted ?? bare)!))].slice(
    0,
    LIMITS.linkedShapes,
  )
  const queryFn = async (): Promise<ShapeLink[]> => (await call('findShapes', { board, ids })).shapes
  return { queryKey: ['handles', board, ...ids], queryFn, staleTime: Infinity, enabled: ids.length > 0 }
}

const named = (
  editor: Editor,
  text: string,
  links: ShapeLink[],
  escape = (label: string): string => label,
): string =>
  text.replace(HANDLES, (whole, quoted?: string, bare?: string) => {
    const link = links.find(({ id }) => id === (quoted ?? bare))
    if (link && !editor.getShape(link.record as TLShapeId)) return 'a shape that is gone'
    return link ? `“${escape(labelOf(editor, link.record))}”` : whole
  })

/** A text of the server's or an agent's, with each handle replaced by its shape's label. */
export function useShapeNames(text: string, escape?: (label: string) => string): string {
  const editor = useEditor()
  const { data } = useQuery(linksQuery(useBoard().board.id, text))
  return useValue('named', () => (data ? named(editor, text, data, escape) : text), [
    editor,
    text,
    data,
    escape,
  ])
}

export const WithShapeNames = ({ text }: { text: string }): string => useShapeNames(text)

/** `useShapeNames`, for a text that is shown once. */
export async function withShapeNames(editor: Editor, board: string, text: string): Promise<string> {
  const query = linksQuery(board, text)
  return query.enabled ? named(editor, text, await queries.fetchQuery(query).catch(() => [])) : text
}
