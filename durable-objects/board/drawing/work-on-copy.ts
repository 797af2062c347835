import type { TLPageId, TLShapeId } from 'tldraw'
import type { BoardCopy, DoneOnCopy } from '../../../canvas/editor/board-copy.ts'
import { withDependencies } from '../../../canvas/editor/source.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import { type Outcome, unwrap } from '../../../protocol/problem.ts'
import type { DrawDeps } from './deps.ts'

/** What a job is expected to need. */
export interface Needs {
  whole: TLPageId[]
  /** Pages of which it needs only to know what is where. */
  outlined: TLPageId[]
  shapes: TLShapeId[]
  /** For a guest, who may not see the assets of removed shapes. */
  isShownOnly?: boolean
}

/**
 * Has the studio run a job on a copy of what it needs, so that its cost does not follow the board's size. If the job
 * reaches further, it is run again with those pages. The board's readers go on while the studio works.
 */
export async function workOnCopy<Result>(
  deps: DrawDeps,
  needs: Needs,
  job: (copy: BoardCopy) => Promise<Outcome<DoneOnCopy<Result>>>,
): Promise<Result> {
  const { outlines, records, drawingQueue } = deps
  const whole = new Set(needs.whole)
  const outline = await outlines.current()
  for (let attempt = 0; ; attempt++) {
    const copy = copyOf(deps, outline, { ...needs, whole: [...whole] })
    const { outcome, lacks, missed } = unwrap(await drawingQueue.letReadersPass(() => job(copy)))

    await outlines.current()
    const copied = new Set(copy.entries.map(({ id }) => id))
    const unseen = [
      ...deps.shapes.arrowsWith(missed).flatMap((id) => outline.get(id) ?? []),
      ...missed.flatMap((name) => outline.named(name) ?? []).filter(({ id }) => !copied.has(id)),
    ].map(({ page }) => page)
    const further = [...lacks, ...unseen].filter((page) => !whole.has(page))
    if (further.length === 0) return unwrap(outcome)
    // A job that goes through the pages in turn gets twice as many each time, and so is not run once for each.
    const spare = attempt < 2 ? 0 : whole.size
    for (const page of further) whole.add(page)
    for (const { id } of records
      .pages()
      .filter((page) => !whole.has(page.id))
      .slice(0, spare))
      whole.add(id)
  }
}

function copyOf({ records }: DrawDeps, outline: Outline, needs: Needs): BoardCopy {
  const { whole } = needs
  const outlined = [...new Set([...whole, ...needs.outlined])]
  const roots = new Set(
    needs.shapes.flatMap((id) => {
      const entry = outline.get(id)
      return entry && !whole.includes(entry.page) ? (outline.ancestorsOf(entry).at(-1) ?? entry) : []
    }),
  )
  const trees = [...roots].flatMap((root) => [root, ...outline.descendantsOf(root.id)])
  const opened = [
    ...new Set(trees.flatMap(({ id }) => [id, ...outline.arrowsOf(id).map((arrow) => arrow.id)])),
  ]
  const offPages = records.offPages(needs.isShownOnly)
  const near = withDependencies(records, opened, new Set(offPages.map(({ id }) => id)))
  return {
    records: [...offPages, ...near, ...whole.flatMap((page) => records.onPage(page))],
    entries: [
      ...(outlined.length > 0 ? outline.all().filter(({ page }) => outlined.includes(page)) : []),
      ...near
        .flatMap(({ id }) => outline.get(id as TLShapeId) ?? [])
        .filter(({ page }) => !outlined.includes(page)),
    ],
    ...{ whole, outlined, opened },
  }
}
