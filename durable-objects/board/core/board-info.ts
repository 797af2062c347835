import type { Actor } from '../../../protocol/actor.ts'
import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import type { Sql } from '../../sql.ts'
import type { ShapeTable } from './shape-table.ts'

type Row = { id: string; title: string; created_at: number; updated_at: number }

/** A board's title, its dates, and who has edited it. */
export class BoardInfo {
  constructor(
    private readonly sql: Sql,
    private readonly shapes: ShapeTable,
    private readonly onChange: () => void,
  ) {}

  create(id: string, title: string): void {
    this.sql.insert('about', { id, title, created_at: Date.now(), updated_at: Date.now() })
  }

  summary(): BoardSummary {
    const { id, title, created_at: created, updated_at: updated } = this.sql.one<Row>('SELECT * FROM about')
    return {
      id,
      title,
      shapes: this.shapes.count(),
      createdAt: new Date(created).toISOString(),
      updatedAt: new Date(updated).toISOString(),
    }
  }

  rename(actor: Actor, title: string): void {
    this.sql.exec('UPDATE about SET title = ?', title)
    this.noteEdit(actor)
  }

  noteEdit(actor: Actor): void {
    this.sql.insertIfNew('editors', { id: actor.id, name: actor.name })
    this.touch()
  }

  /** Notes that something which the board's file holds has changed. */
  touch(): void {
    this.setUpdatedAt(Date.now())
    this.onChange()
  }

  /** It always advances, so that the workspace can tell the later of two reports. */
  setUpdatedAt(time: number): void {
    this.sql.exec('UPDATE about SET updated_at = max(?, updated_at + 1)', time)
  }

  /** The names of those other than `actor` who have edited the board. */
  otherEditors(actor: Actor): string[] {
    return this.sql.values<string>('SELECT name FROM editors WHERE id != ?', actor.id)
  }
}
