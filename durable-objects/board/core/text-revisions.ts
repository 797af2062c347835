import type { TextChange } from '../../../protocol/text-changes.ts'
import { changeSetBetween, changeSetOf, docOf, listOf } from '../../../protocol/text-merge.ts'
import { fromBlob, toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'

/** The revisions that lead to a text, oldest first, from the upload `root`. */
export interface Chain {
  root: string
  steps: ArrayBuffer[]
}

/** The most revisions in a chain. Each is read to give its last text. */
const LONGEST = 1000

/** A text after the revisions of a chain. `text` is that of its root. */
export function revised(text: string, { steps }: Chain): string {
  let doc = docOf(text)
  for (const step of steps) doc = changeSetOf(fromBlob<TextChange[]>(step), doc.length).apply(doc)
  return doc.toString()
}

/** Versions of long texts that are stored as the changes from another version, so that an edit costs its own size. */
export class TextRevisions {
  constructor(private readonly sql: Sql) {}

  has(id: string): boolean {
    return this.sql.has('SELECT 1 FROM text_revisions WHERE id = ?', id)
  }

  ids(): string[] {
    return this.sql.values('SELECT id FROM text_revisions')
  }

  /** For an id that is no revision's, the chain has no steps. */
  chainTo(id: string): Chain {
    const rows = this.sql.all<{ base: string; changes: ArrayBuffer }>(
      `WITH RECURSIVE chain (depth, base, changes) AS (
         SELECT 0, base, changes FROM text_revisions WHERE id = ?
         UNION ALL SELECT depth + 1, earlier.base, earlier.changes FROM chain JOIN text_revisions AS earlier ON id = chain.base)
       SELECT base, changes FROM chain ORDER BY depth DESC`,
      id,
    )
    return { root: rows[0]?.base ?? id, steps: rows.map(({ changes }) => changes) }
  }

  /** Returns false, and stores nothing, if the chain would cost more to read than a new upload. */
  add(id: string, text: string, base: { id: string; text: string }): boolean {
    const { steps } = this.chainTo(base.id)
    if (steps.length >= LONGEST) return false
    const changes = toBlob(listOf(changeSetBetween(base.text, text)))
    const bytes = steps.reduce((sum, step) => sum + step.byteLength, changes.length)
    if (bytes > text.length / 2) return false
    this.sql.insertIfNew('text_revisions', { id, base: base.id, changes })
    return true
  }

  /** Deletes these revisions, but for those that a remaining one builds on. Returns the ids, of revisions or not, that none builds on. */
  removeUnneeded(ids: Set<string>): Set<string> {
    const rows = this.sql.all<{ id: string; base: string }>('SELECT id, base FROM text_revisions')
    const bases = new Map(rows.map(({ id, base }) => [id, base]))
    const unneeded = new Set(ids)
    for (const { id, base } of rows) {
      if (ids.has(id)) continue
      for (let at: string | undefined = base; at && unneeded.delete(at);) at = bases.get(at)
    }
    for (const id of unneeded) if (bases.has(id)) this.sql.exec('DELETE FROM text_revisions WHERE id = ?', id)
    return unneeded
  }
}
