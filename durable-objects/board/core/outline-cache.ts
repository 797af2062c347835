import type { TLShapeId } from '@tldraw/tlschema'
import { withDependencies } from '../../../canvas/editor/source.ts'
import { type Entry, OUTLINE_VERSION } from '../../../canvas/outline/entry.ts'
import { measureShapes } from '../../../canvas/outline/measure-shapes.ts'
import { Outline } from '../../../canvas/outline/outline.ts'
import { type FontLoader, withFonts } from '../../../canvas/text/fonts.ts'
import { idsOf } from '../../../protocol/lists.ts'
import { fromBlob, toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'
import { letOthersRun } from '../../yielding.ts'
import type { Records } from './records.ts'
import type { ShapeTable } from './shape-table.ts'

/** Shapes that are measured before other work on the thread gets a turn. */
const STEP = 50

/**
 * The board's outline, stored so that waking measures nothing. A tab's write only marks its shapes
 * stale, and they are measured when an operation next needs them: a board that only people use never
 * meets an editor.
 */
export class OutlineCache {
  private outline: Outline | undefined

  constructor(
    private readonly sql: Sql,
    private readonly records: Records,
    private readonly shapes: ShapeTable,
    private readonly fonts: FontLoader,
  ) {}

  /** The outline as of the board's present clock. */
  async current(): Promise<Outline> {
    const outline = (this.outline ??= this.load())
    outline.revert()
    const { shapes } = this
    const stale = shapes.staleIds()
    if (stale.length === 0) return outline
    await this.measureInSteps(new Set(stale))
    // The rest is measured in one go, or a drag of many shapes could keep this from ending. It is marked by clock,
    // since an id with half a surrogate pair does not come back from SQLite as it was stored.
    do {
      await this.measure(
        () => shapes.staleIds(),
        (clock) => shapes.markMeasured(0, clock),
      )
    } while (shapes.staleIds().length > 0)
    return outline
  }

  /** Stores the outline's changes, as the measure of what was written at a clock. The caller then settles it. */
  save(clock: number): void {
    this.storeChanges()
    this.shapes.markMeasured(clock, clock)
  }

  private async measureInSteps(waiting: Set<TLShapeId>): Promise<void> {
    while (waiting.size > STEP) {
      const next = [...waiting.values().take(STEP)]
      // A group goes in one step, since it is measured whole with any member.
      const near = idsOf(withDependencies(this.records, next)) as TLShapeId[]
      const ids = [...next, ...near].filter((id) => waiting.delete(id))
      await this.measure(
        () => ids,
        (clock) => this.shapes.markIdsMeasured(ids, clock),
      )
      await letOthersRun()
    }
  }

  /** Tabs may write while a font loads, so `pick` is asked again on each run. */
  private async measure(pick: () => TLShapeId[], markMeasured: (clock: number) => void): Promise<void> {
    const { records, shapes } = this
    const outline = this.outline!
    const clock = await withFonts(this.fonts, async () => {
      const measuredAt = records.clock
      outline.revert()
      await measureShapes(records, outline, pick(), (id) => shapes.nameOf(id))
      return measuredAt
    })
    this.sql.transaction(() => {
      this.storeChanges()
      markMeasured(clock)
    })
    outline.settle()
  }

  private storeChanges(): void {
    const { sql } = this
    const outline = this.outline!
    const ids = [...outline.earlier.keys()]
    for (const id of ids) if (!outline.get(id)) sql.exec('DELETE FROM outline WHERE id = ?', id)
    sql.insertAll(
      'outline',
      ids
        .values()
        .filter((id) => outline.get(id))
        .map((id) => ({ id, entry: toBlob(outline.get(id)) })),
      'ON CONFLICT (id) DO UPDATE SET entry = excluded.entry',
    )
  }

  private load(): Outline {
    const { sql } = this
    if (sql.writes('UPDATE about SET outline_version = ?1 WHERE outline_version != ?1', OUTLINE_VERSION)) {
      sql.exec('DELETE FROM outline')
      this.shapes.markAllStale()
    }
    const rows = sql.exec<{ entry: ArrayBuffer }>('SELECT entry FROM outline')
    return new Outline(Array.from(rows, ({ entry }) => fromBlob<Entry>(entry)))
  }
}
