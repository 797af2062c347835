import type { TLRecord } from '@tldraw/tlschema'
import { END_FIELDS, shapeFieldsIn } from '../../protocol/changes.ts'
import { conflictOf, pickSide, type Side } from '../../protocol/conflicts.ts'
import { recordWith } from '../../protocol/record-fields.ts'
import { type Drawing, recordsOf, stableText } from '../mirror/drawing.ts'
import { keepApart } from './keep-apart.ts'
import { markConflicts } from './mark-conflicts.ts'
import { setFiguresAside } from './merge-figures.ts'
import { mergeOtherRecords } from './merge-other-records.ts'
import { mergeShapes, parentOf, type Versions } from './merge-shapes.ts'
import { restack } from './restack.ts'
import { NO_DRAWING, upToDate } from './up-to-date.ts'

const drawingOf = (records: TLRecord[]): Drawing => ({
  ...NO_DRAWING,
  records: records as unknown as Drawing['records'],
})

/**
 * Merges two versions of a board, by record and by field. With no `base`, all that differs is a conflict.
 * `conflicts` are the texts of the markers that it put on the board.
 *
 * @example
 * const { drawing, conflicts } = mergeDrawings({ base, ours, theirs }, 'boards/shop.tldr')
 */
export function mergeDrawings(
  { base = NO_DRAWING, ours, theirs }: { base?: Drawing; ours: Drawing; theirs: Drawing },
  name: string,
): { drawing: Drawing; conflicts: string[] } {
  const [was, mine, other] = [base, ours, theirs].map((drawing) => stableText(drawing))
  if (mine === was || mine === other) return { drawing: theirs, conflicts: [] }
  if (other === was) return { drawing: ours, conflicts: [] }

  const records: Versions<TLRecord[]> = {
    base: recordsOf(upToDate(base, `The common ancestor of ${name}`)),
    ours: recordsOf(upToDate(ours, `Our side of ${name}`)),
    theirs: recordsOf(upToDate(theirs, `Their side of ${name}`)),
  }
  const { versions, conflicts: figures } = setFiguresAside({
    base: shapeFieldsIn(records.base),
    ours: shapeFieldsIn(records.ours),
    theirs: shapeFieldsIn(records.theirs),
  })
  const { shapes, conflicts } = mergeShapes(versions)
  restack(shapes, versions)
  keepApart(shapes, versions)
  const everyShape = [...shapes.values(), ...conflicts.flatMap((conflict) => conflict.theirs ?? [])]
  const others = mergeOtherRecords(
    records,
    new Set(everyShape.flatMap((fields) => [parentOf(fields), fields.get('props.assetId')])),
  )
  const pages = others.records.filter((record) => record.typeName === 'page')
  const firstPage = pages.reduce((first, page) => (page.index < first.index ? page : first)).id
  const texts = markConflicts(shapes, [...conflicts, ...figures, ...others.conflicts], firstPage)

  const drawn = [...shapes.values()].flatMap((fields) => [
    recordWith(fields, { props: {} } as TLRecord),
    ...END_FIELDS.flatMap((end) => (fields.get(end) as TLRecord | undefined) ?? []),
  ])
  return { drawing: drawingOf([...others.records, ...drawn]), conflicts: texts }
}

/** Settles every marked conflict in favour of one side. */
export function withSidePicked(drawing: Drawing, side: Side): Drawing {
  const records = new Map<string, TLRecord>(recordsOf(drawing).map((record) => [record.id, record]))
  for (const marker of recordsOf(drawing).filter(conflictOf)) {
    const { put, remove } = pickSide([...records.values()], marker, side)
    for (const record of put) records.set(record.id, record)
    for (const id of remove) records.delete(id)
  }
  return { ...drawing, records: drawingOf([...records.values()]).records }
}
