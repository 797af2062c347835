import type { Actor } from '../../../../protocol/actor.ts'
import { isDiskFull } from '../../../disk.ts'
import { Store } from '../../core/store.ts'

/** `linkAt` is when a guest's link was made. */
export type Person = { id: string; name: string; linkAt?: number | null }

export type UnreadMention = { comment: number; person: string; author: string; text: string; at: number }

/** The people whom a board has seen, and the mentions of them that they have yet to read. */
export class Mentions extends Store {
  noteReader({ kind, id, name, guest }: Actor): void {
    if (kind !== 'person' || isDiskFull()) return
    this.sql.exec(
      `INSERT INTO readers (id, name, link_at) VALUES (?1, ?2, ?3)
       ON CONFLICT DO UPDATE SET name = ?2, link_at = ?3 WHERE name != ?2 OR link_at IS NOT ?3`,
      ...[id, name, guest?.since],
    )
  }

  /** Those who have read the comments or edited the board. */
  seen(): Person[] {
    return this.sql.all<Required<Person>>(
      `SELECT id, name, link_at AS linkAt FROM readers
       UNION ALL SELECT id, name, NULL FROM editors WHERE id GLOB 'person:*' AND id NOT IN (SELECT id FROM readers)`,
    )
  }

  add(comment: number, person: string): void {
    this.sql.insertIfNew('unread_mentions', { comment, person })
  }

  /** Takes back a comment's mentions of everyone else. */
  keepOnly(comment: number, people: string[]): void {
    const others = 'person NOT IN (SELECT value FROM json_each(?))'
    this.sql.exec(
      `DELETE FROM unread_mentions WHERE comment = ? AND ${others}`,
      comment,
      JSON.stringify(people),
    )
  }

  /** The comments that have one. */
  unreadBy(person: string): Set<number> {
    return new Set(this.sql.values<number>('SELECT comment FROM unread_mentions WHERE person = ?', person))
  }

  /** Newest first. */
  unread(most: number): UnreadMention[] {
    return this.sql.all<UnreadMention>(
      `SELECT comment, person, author, text, coalesce(at, 0) AS at FROM unread_mentions JOIN comments ON n = comment
       WHERE deleted_at IS NULL ORDER BY comment DESC LIMIT ?`,
      most,
    )
  }

  markRead(person: string, thread: number): void {
    const read =
      'DELETE FROM unread_mentions WHERE person = ? AND comment IN (SELECT n FROM comments WHERE thread = ?)'
    if (this.sql.writes(read, person, thread)) this.announce('comments')
  }

  forgetErased(): void {
    this.sql.exec('DELETE FROM unread_mentions WHERE comment NOT IN (SELECT n FROM comments)')
  }
}
