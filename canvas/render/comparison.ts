import { PageRecordType, type TLFrameShape, type TLRecord, type TLShapeId, ZERO_INDEX_KEY } from 'tldraw'
import { fatesBetween, shapeFieldsIn } from '../../protocol/changes.ts'
import { idsOf, sortedBy } from '../../protocol/lists.ts'
import { grown, type Rect, union } from '../../shapes/geometry.ts'
import { sourceOf, withDependencies, type Source } from '../editor/source.ts'
import { withIds } from '../formats/merge-drawing.ts'
import type { Entry } from '../outline/entry.ts'
import { requirePage } from '../outline/find-page.ts'
import { measureShapes } from '../outline/measure-shapes.ts'
import { Outline } from '../outline/outline.ts'
import type { Marks } from './marks.tsx'
import type { Subject } from './subject.ts'

/** In pixels: around each version, and between the two. */
const SPACE = { padding: 56, between: 72 }
const PAGE = PageRecordType.create({
  id: PageRecordType.createId('comparison'),
  name: 'Comparison',
  index: ZERO_INDEX_KEY,
})

const shapesOn = (source: Source, parent: string): TLShapeId[] =>
  source.childIds(parent).flatMap((id) => [id, ...shapesOn(source, id)])

async function entriesOn(records: TLRecord[], page: string): Promise<Entry[]> {
  const [source, outline] = [sourceOf(records), new Outline()]
  await measureShapes(source, outline, shapesOn(source, page), (id) => id)
  return outline.descendantsOf(page as Entry['page'])
}

const frameAt = (name: string, { x, y, w, h }: Rect): TLFrameShape => ({
  ...{
    id: `shape:comparison ${name}` as TLShapeId,
    typeName: 'shape',
    type: 'frame',
    parentId: PAGE.id,
    index: ZERO_INDEX_KEY,
  },
  ...{ x, y, rotation: 0, isLocked: false, opacity: 1, meta: {}, props: { w, h, name, color: 'black' } },
})

/**
 * Two versions of a page, side by side, with what differs marked. One picture could not show both, since a
 * removed shape's place is often taken. By default it is the page that changed most. Call it within `withFonts`.
 */
export async function comparisonOf(
  earlier: TLRecord[],
  later: TLRecord[],
  pageName?: string,
): Promise<Subject & { marks: Marks }> {
  const fates = fatesBetween(shapeFieldsIn(earlier), shapeFieldsIn(later))
  const either = sourceOf([...new Map([...earlier, ...later].map((record) => [record.id, record])).values()])
  const byChanges = sortedBy(
    either.pages().filter(({ id }) => either.childIds(id).length > 0),
    ({ id }) => -shapesOn(either, id).filter((shape) => fates.has(shape)).length,
  )
  const page =
    pageName === undefined ? (byChanges[0] ?? either.pages()[0]!) : requirePage(either.pages(), pageName)

  const shown = [await entriesOn(earlier, page.id), await entriesOn(later, page.id)]
  const bounds = shown.flat().flatMap((entry) => [entry, entry.title ?? entry])
  const area = grown(union(bounds.length > 0 ? bounds : [{ x: 0, y: 0 }]), SPACE.padding)
  const step = area.w > area.h ? { x: 0, y: area.h + SPACE.between } : { x: area.w + SPACE.between, y: 0 }
  const marks: Marks = {}
  const records = [earlier, later].flatMap((version, i) => {
    const frame = frameAt(i === 0 ? 'Before' : 'After', { ...area, x: i * step.x, y: i * step.y })
    const idOf = <Id extends string>(id: Id): Id =>
      ((id as string) === page.id
        ? frame.id
        : i === 0 && !id.startsWith('asset:')
          ? `${id}.before`
          : id) as Id
    for (const { id } of shown[i]!) if (fates.has(id)) marks[idOf(id)] = fates.get(id)!
    const own = withDependencies(sourceOf(version), idsOf(shown[i]!)).filter(({ id }) => id !== page.id)
    const moved = own.map((record) =>
      record.typeName === 'shape' && record.parentId === page.id
        ? { ...record, x: record.x - area.x, y: record.y - area.y }
        : record,
    )
    return [frame, ...moved.map((record) => withIds(record, idOf))]
  })
  return { records: [PAGE, ...records], entries: await entriesOn([PAGE, ...records], PAGE.id), marks }
}
