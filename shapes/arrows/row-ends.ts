import type { TLShapeId } from '@tldraw/tlschema'
import {
  AtomMap,
  clamp,
  getArrowBindings,
  WeakCache,
  type Editor,
  type TLArrowShape,
  type TLShape,
} from 'tldraw'
import { type LinePlace, linePlacesOf } from '../../cards/line-places.ts'
import { MEASURES } from '../../cards/look.ts'
import { isCard } from '../../cards/record.ts'
import { metaWith } from '../details.ts'
import { contentOf } from '../geo/content-of.ts'
import { formOf } from '../geo/forms.ts'

export type Terminal = 'start' | 'end'
export const TERMINALS = ['start', 'end'] as const
/** The field that names the row at each end. */
export const AT = { start: 'fromAt', end: 'toAt' } as const

const linePlaces = new WeakCache<object, LinePlace[]>()

const shownHeights = new WeakCache<Editor, AtomMap<TLShapeId, number[]>>()

/**
 * By card, the height of each line as it is shown. A record does not say how far a card is scrolled or where
 * its comments are, so whoever shows it sets these.
 */
export const shownLinesOf = (editor: Editor): AtomMap<TLShapeId, number[]> =>
  shownHeights.get(editor, () => new AtomMap('shown lines'))

/** What an arrow can attach to in a shape: an entity's rows, or a card's lines. */
export function rowsOf(editor: Editor, shape: TLShape): LinePlace[] {
  if (isCard(shape)) {
    const places = linePlaces.get(shape.props, () => linePlacesOf(shape))
    const shown = shownLinesOf(editor).get(shape.id)
    return shown ? places.map(({ names }, i) => ({ names, y: shown[i] ?? Infinity })) : places
  }
  if (shape.type !== 'geo' || formOf(shape) !== 'entity') return []
  return contentOf(editor, shape).rows.map(({ name, y }) => ({ names: [name], y: y * shape.props.scale }))
}

/** The row that `at` names: exactly, or else in another case, or as the number of a removed line. */
export function findRow(rows: LinePlace[], at: string): LinePlace | undefined {
  const isLike = (name: string): boolean =>
    name.toLowerCase() === at.toLowerCase() || name.replace(/-(?=\d+$)/, '') === at
  return rows.find(({ names }) => names.includes(at)) ?? rows.find(({ names }) => names.some(isLike))
}

/** The height of a row in its shape's space. A line that is out of view counts as being at the card's edge. */
export function rowHeight(editor: Editor, shape: TLShape, at: string | undefined): number | undefined {
  if (at === undefined) return undefined
  const found = findRow(rowsOf(editor, shape), at)?.y
  const y = found ?? (isCard(shape) && shape.props.whole ? Infinity : undefined)
  if (y === undefined || !isCard(shape)) return y
  return clamp(y, MEASURES.header, Math.max(MEASURES.header, shape.props.h - MEASURES.radius))
}

/** Attaches an end to a row of its shape, on the side that faces `towards`, a point on the page. */
export function attachToRow(
  editor: Editor,
  arrow: TLArrowShape,
  terminal: Terminal,
  at: string,
  towards: { x: number; y: number },
): void {
  const binding = getArrowBindings(editor, arrow)[terminal]
  const target = binding && editor.getShape(binding.toId)
  const y = target && rowHeight(editor, target, at)
  const meta = metaWith(arrow, { [AT[terminal]]: y !== undefined && at, bends: null })
  editor.updateShape({ id: arrow.id, type: 'arrow', meta, props: y === undefined ? {} : { kind: 'elbow' } })
  if (y === undefined) return
  const { w, h } = editor.getShapeGeometry(target!).bounds
  const normalizedAnchor = { x: editor.getPointInShapeSpace(target!, towards).x > w / 2 ? 1 : 0, y: y / h }
  editor.updateBinding({
    ...binding!,
    props: { normalizedAnchor, isPrecise: true, isExact: false, snap: 'edge' },
  })
}
