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
import { fingerprint } from '../../protocol/fingerprint.ts'
import { sortedBy } from '../../protocol/lists.ts'
import { detailsOf, metaWith, type DetailChanges } from '../details.ts'
import { contentOf } from '../geo/content-of.ts'
import { formOf } from '../geo/forms.ts'

export type ArrowEnd = 'start' | 'end'
export const TERMINALS = ['start', 'end'] as const
/** The field that names the row at each end. */
export const AT = { start: 'fromAt', end: 'toAt' } as const

const CODE = { start: 'fromCode', end: 'toCode' } as const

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
    return shown ? places.map((place, i) => ({ ...place, y: shown[i] ?? Infinity })) : places
  }
  if (shape.type !== 'geo' || formOf(shape) !== 'entity') return []
  return contentOf(editor, shape).rows.map(({ names, y }) => ({ names, y: y * shape.props.scale }))
}

/** The name that tells a row from all others. A diff's line needs its file. */
export const ownNameOf = ({ names, code }: LinePlace): string => names.at(code === undefined ? 0 : -1) ?? ''

/** The row that `at` names: exactly, or else in another case, or as the number of a removed line. */
export function findRow(rows: LinePlace[], at: string): LinePlace | undefined {
  const isLike = (name: string): boolean =>
    name.toLowerCase() === at.toLowerCase() || name.replace(/-(?=\d+$)/, '') === at
  return (
    rows.find(({ names }) => names[0] === at) ??
    rows.find(({ names }) => names.includes(at)) ??
    rows.find(({ names }) => names.some(isLike))
  )
}

/** The details that attach an end to a row of a shape, or with '' to none. */
export function rowDetails(
  editor: Editor,
  shape: TLShape | undefined,
  terminal: ArrowEnd,
  at: string,
): DetailChanges {
  const code = shape && findRow(rowsOf(editor, shape), at)?.code
  return { [AT[terminal]]: at, [CODE[terminal]]: code ? fingerprint(code) : null }
}

/** The row that an end is on. If its line's code is no longer at that number, it is the nearest line that has it. */
export function rowAt(
  editor: Editor,
  shape: TLShape,
  arrow: TLArrowShape,
  terminal: ArrowEnd,
): LinePlace | undefined {
  const { [AT[terminal]]: at, [CODE[terminal]]: mark } = detailsOf(arrow)
  if (at === undefined) return undefined
  const rows = rowsOf(editor, shape)
  const named = findRow(rows, at)
  const hasCode = ({ code }: LinePlace): boolean => !!code && fingerprint(code) === mark
  if (!mark || (named && hasCode(named))) return named
  const numberOf = (name: string): number => Math.abs(parseInt(name.split(':').at(-1)!))
  return (
    sortedBy(rows.filter(hasCode), ({ names }) => Math.abs(numberOf(names[0]!) - numberOf(at)))[0] ?? named
  )
}

/** The height of an end's row in its shape's space. A line that is out of view counts as being at the card's edge. */
export function rowHeight(
  editor: Editor,
  shape: TLShape,
  arrow: TLArrowShape,
  terminal: ArrowEnd,
): number | undefined {
  const isPastRecord = isCard(shape) && shape.props.whole && detailsOf(arrow)[AT[terminal]]
  const y = rowAt(editor, shape, arrow, terminal)?.y ?? (isPastRecord ? Infinity : undefined)
  if (y === undefined || !isCard(shape)) return y
  return clamp(y, MEASURES.header, Math.max(MEASURES.header, shape.props.h - MEASURES.radius))
}

/** Attaches an end to a row of its shape, on the side that faces `towards`, a point on the page. */
export function attachToRow(
  editor: Editor,
  arrow: TLArrowShape,
  terminal: ArrowEnd,
  at: string,
  towards: { x: number; y: number },
): void {
  const binding = getArrowBindings(editor, arrow)[terminal]
  const target = binding && editor.getShape(binding.toId)
  const bends = detailsOf(arrow).bends?.isChosen ? undefined : null
  const meta = metaWith(arrow, { ...rowDetails(editor, target, terminal, at), bends })
  const y = target && rowHeight(editor, target, { ...arrow, meta }, terminal)
  editor.updateShape({ id: arrow.id, type: 'arrow', meta, props: y === undefined ? {} : { kind: 'elbow' } })
  if (y === undefined) return
  const { w, h } = editor.getShapeGeometry(target!).bounds
  const normalizedAnchor = { x: editor.getPointInShapeSpace(target!, towards).x > w / 2 ? 1 : 0, y: y / h }
  editor.updateBinding({
    ...binding!,
    props: { normalizedAnchor, isPrecise: true, isExact: false, snap: 'edge' },
  })
}
