import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { Anchor } from '../../../../protocol/metadata.ts'
import { Store } from '../../core/store.ts'

export type StoredComment = {
  n: number
  thread: number
  key: string
  position: number
  text: string
  author: string
  authorId: string | null
  isAgent: number
  isGuest: number
  /** JSON: names. */
  mentioned: string
  at: number | null
  editedBy: string | null
  deletedAt: number | null
  deletedBy: string | null
}

type ThreadRow = {
  n: number
  key: string
  anchor: string
  label: string | null
  startedAt: number
  toldAt: number | null
  resolvedAt: number | null
  resolvedBy: string | null
}

export interface Thread extends Omit<ThreadRow, 'anchor'> {
  anchor: Anchor
  /** In order, without the deleted ones. */
  comments: StoredComment[]
}

export type ThreadHistory = Pick<Thread, 'anchor' | 'startedAt' | 'toldAt' | 'resolvedAt'>

/** A comment as it is written. One from a file has its own key and position, and neither a time nor an author's id. */
export interface NewComment {
  text: string
  author: string
  authorId?: string
  isAgent?: boolean
  isGuest?: boolean
  at?: number
  key?: string
  position?: number
}

const THREAD = `n, key, anchor, label, started_at AS startedAt, told_at AS toldAt, resolved_at AS resolvedAt, resolved_by AS resolvedBy`
const COMMENT = `n, thread, key, position, text, author, author_id AS authorId, is_agent AS isAgent, is_guest AS isGuest,
  mentioned, at, edited_by AS editedBy, deleted_at AS deletedAt, deleted_by AS deletedBy`

/** Random, so that comments that are written in two clones of a project merge without a clash. */
const newKey = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, 12)

export const writtenBy = (actor: Actor, text: string): NewComment => ({
  text: text.toWellFormed(),
  author: actor.name,
  authorId: actor.id,
  isAgent: actor.kind === 'agent',
  isGuest: actor.guest !== undefined,
  at: Date.now(),
})

/** A board's comments. A thread whose comments are all deleted is not listed, and comes back with any of them. */
export class Threads extends Store {
  all(): Thread[] {
    return this.select('TRUE').filter(({ comments }) => comments.length > 0)
  }

  on(shape: string): Thread[] {
    return this.select("json_extract(anchor, '$.shape') = ?", shape).filter(
      ({ comments }) => comments.length > 0,
    )
  }

  get(n: number): Thread | undefined {
    return this.select('n = ?', n)[0]
  }

  withKey(key: string): Thread | undefined {
    return this.select('key = ?', key)[0]
  }

  /** It may be a deleted one. */
  comment(n: number): StoredComment | undefined {
    return this.sql.first<StoredComment>(`SELECT ${COMMENT} FROM comments WHERE n = ?`, n)
  }

  get isFull(): boolean {
    return this.sql.value<number>('SELECT count(*) FROM comments WHERE deleted_at IS NULL') >= LIMITS.comments
  }

  /** Returns the number of both the thread and its comment. */
  start(
    anchor: Anchor,
    first: NewComment,
    { key = newKey(), label }: { key?: string; label?: string },
  ): number {
    const n = this.add(0, first)
    this.sql.exec('UPDATE comments SET thread = n WHERE n = ?', n)
    this.sql.insert('threads', { n, key, anchor: JSON.stringify(anchor), label, started_at: first.at ?? 0 })
    return n
  }

  add(thread: number, comment: NewComment): number {
    const { sql } = this
    const { text, author, authorId, isAgent = false, isGuest = false, at, key = newKey() } = comment
    const next = 'SELECT coalesce(max(position) + 1, 0) FROM comments WHERE thread = ?'
    const position = comment.position ?? sql.value<number>(next, thread)
    this.announce('comments', 'metadata')
    return sql.insertNumbered('comments', {
      ...{ thread, key, position, text, author, at },
      ...{ author_id: authorId, is_agent: isAgent, is_guest: isGuest },
    })
  }

  /** Makes a thread's comment of this key as a file has it, even one that has been deleted. */
  put(thread: number, comment: NewComment & { key: string; position: number }): void {
    const { key, position, text, author, isAgent = false, isGuest = false } = comment
    const isKnown = this.change(
      `UPDATE comments SET position = ?3, text = ?4, author_id = iif(author = ?5, author_id, NULL), author = ?5,
         is_agent = ?6, is_guest = ?7, deleted_at = NULL, indexed_as = NULL WHERE thread = ?1 AND key = ?2`,
      ...[thread, key, position, text, author, isAgent, isGuest],
    )
    if (!isKnown) this.add(thread, comment)
  }

  move(thread: number, anchor: Anchor): void {
    this.change('UPDATE threads SET anchor = ? WHERE n = ?', JSON.stringify(anchor), thread)
  }

  edit(n: number, text: string, by: string): void {
    this.change(
      'UPDATE comments SET text = ?1, edited_by = ?2, indexed_as = NULL WHERE n = ?3 AND text != ?1',
      text,
      by,
      n,
    )
  }

  setMentioned(n: number, names: string[]): void {
    this.sql.exec('UPDATE comments SET mentioned = ? WHERE n = ?', JSON.stringify(names), n)
  }

  /** With no `by`, it was resolved in a file. */
  resolve(thread: number, by?: string): void {
    const resolve = 'UPDATE threads SET resolved_at = ?, resolved_by = ? WHERE n = ? AND resolved_at IS NULL'
    this.change(resolve, by ? Date.now() : 0, by, thread)
  }

  reopen(thread: number): void {
    this.change(
      'UPDATE threads SET resolved_at = NULL, resolved_by = NULL WHERE n = ? AND resolved_at IS NOT NULL',
      thread,
    )
  }

  delete(n: number, by: Actor): void {
    this.change(
      'UPDATE comments SET deleted_at = ?, deleted_by = ?, indexed_as = NULL WHERE n = ?',
      Date.now(),
      by.id,
      n,
    )
  }

  restore(n: number): void {
    this.change('UPDATE comments SET deleted_at = NULL WHERE n = ? AND deleted_at IS NOT NULL', n)
  }

  /** Erases the comments that were deleted up to a time. Returns when the earliest of the other deleted ones was. */
  erase(upTo: number): number | null {
    const { sql } = this
    sql.exec('DELETE FROM comments WHERE deleted_at <= ?', upTo)
    sql.exec('DELETE FROM threads WHERE n NOT IN (SELECT thread FROM comments)')
    sql.exec('DELETE FROM comment_messages WHERE comment NOT IN (SELECT n FROM comments)')
    return sql.value<number | null>('SELECT min(deleted_at) FROM comments')
  }

  noteTold(thread: number, at: number): void {
    this.sql.exec('UPDATE threads SET told_at = coalesce(told_at, ?) WHERE n = ?', at, thread)
  }

  noteMessage({ n, thread }: StoredComment, message: number): void {
    this.sql.insert('comment_messages', { message, comment: n })
    this.noteTold(thread, Date.now())
    this.announce('comments')
  }

  /** The messages that took a comment to agents. */
  messagesOf(comment: number): number[] {
    return this.sql.values<number>('SELECT message FROM comment_messages WHERE comment = ?', comment)
  }

  /** The comment that a message took to an agent. */
  behind(message: number): StoredComment | undefined {
    const [n] = this.sql.values<number>('SELECT comment FROM comment_messages WHERE message = ?', message)
    return n === undefined ? undefined : this.comment(n)
  }

  /** Each comment, with what decides which guests are shown its thread. It reads no texts. */
  indexStates(): (ThreadHistory & { n: number; indexedAs: number | null })[] {
    return this.sql
      .all<
        Pick<ThreadRow, 'n' | 'anchor' | 'startedAt' | 'toldAt' | 'resolvedAt'> & { indexedAs: number | null }
      >(
        `SELECT comments.n, indexed_as AS indexedAs, anchor, started_at AS startedAt, told_at AS toldAt, resolved_at AS resolvedAt
         FROM comments JOIN threads ON threads.n = thread WHERE deleted_at IS NULL`,
      )
      .map((row) => ({ ...row, anchor: JSON.parse(row.anchor) as Anchor }))
  }

  noteIndexed(n: number, text: string, hiddenFrom: number): void {
    const update = 'UPDATE comments SET indexed_as = ? WHERE n = ? AND text = ? AND deleted_at IS NULL'
    this.sql.exec(update, hiddenFrom, n, text)
  }

  forgetIndexed(): void {
    this.sql.exec('UPDATE comments SET indexed_as = NULL')
  }

  private change(update: string, ...bindings: (string | number | boolean | undefined)[]): boolean {
    const isChanged = this.sql.writes(update, ...bindings)
    if (isChanged) this.announce('comments', 'metadata')
    return isChanged
  }

  private select(where: string, ...bindings: (string | number)[]): Thread[] {
    const rows = this.sql.all<ThreadRow>(
      `SELECT ${THREAD} FROM threads WHERE ${where} ORDER BY n`,
      ...bindings,
    )
    if (rows.length === 0) return []
    const comments = this.sql.all<StoredComment>(
      `SELECT ${COMMENT} FROM comments WHERE deleted_at IS NULL AND thread IN (SELECT value FROM json_each(?)) ORDER BY position, key`,
      JSON.stringify(rows.map(({ n }) => n)),
    )
    const byThread = Map.groupBy(comments, ({ thread }) => thread)
    return rows.map((row) => ({
      ...row,
      anchor: JSON.parse(row.anchor) as Anchor,
      comments: byThread.get(row.n) ?? [],
    }))
  }
}
