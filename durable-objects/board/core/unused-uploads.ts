import { SerialQueue } from '../../serial-queue.ts'
import type { Sql } from '../../sql.ts'

/** The uploads and revisions that nothing refers to, and since when. */
export class UnusedUploads {
  /** An upload that is sent again must wait for its deletion, or it would be taken as stored and then vanish. */
  readonly deletions = new SerialQueue()

  constructor(private readonly sql: Sql) {}

  /** Call before storing uploads, which may be stored already. Their time out of use starts again. */
  keep(ids: string[]): Promise<void> {
    return this.deletions.run(() => this.forget(ids))
  }

  forget(ids: Iterable<string>): void {
    for (const id of ids) this.sql.exec('DELETE FROM unused_uploads WHERE id = ?', id)
  }

  /** Makes these the only ones. Those that were unused before keep their time. */
  set(ids: Set<string>): void {
    const noted = new Set(this.sql.values<string>('SELECT id FROM unused_uploads'))
    this.forget(noted.difference(ids))
    for (const id of ids.difference(noted)) this.sql.insert('unused_uploads', { id, since: Date.now() })
  }

  since(time: number): Set<string> {
    return new Set(this.sql.values<string>('SELECT id FROM unused_uploads WHERE since <= ?', time))
  }

  /** The first time after this one at which any was found unused. */
  firstAfter(time: number): number | undefined {
    return (
      this.sql.value<number | null>('SELECT min(since) FROM unused_uploads WHERE since > ?', time) ??
      undefined
    )
  }
}
