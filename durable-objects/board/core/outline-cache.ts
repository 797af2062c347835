import { type Entry, OUTLINE_VERSION } from '../../../canvas/outline/entry.ts'
import { measureShapes } from '../../../canvas/outline/measure-shapes.ts'
import { Outline } from '../../../canvas/outline/outline.ts'
import { type FontLoader, withFonts } from '../../../canvas/text/fonts.ts'
import { fromBlob, toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'
import type { Records } from './records.ts'
import type { ShapeTable } from './shape-table.ts'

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
    // Tabs may write while a font loads, so what is stale is asked again on each run.
    while (this.shapes.staleIds().length > 0) {
      const clock = await withFonts(this.fonts, async () => {
        const { records, shapes } = this
        const measuredAt = records.clock
        outline.revert()
        await measureShapes(records, outline, shapes.staleIds(), (id) => shapes.nameOf(id))
        return measuredAt
      })
      this.sql.transaction(() => this.save(0, clock))
      outline.settle()
    }
    return outline
  }

  /** Stores the outline's changes, as the measure of what was written between two clocks. The caller then settles it. */
  save(from: number, to: number): void {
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
    this.shapes.markMeasured(from, to)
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
