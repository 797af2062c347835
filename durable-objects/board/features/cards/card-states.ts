import { isEqual } from '@tldraw/utils'
import type { TLShapeId } from 'tldraw'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { CardComment } from '../../../../protocol/operations/cards.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { Store } from '../../core/store.ts'

type StateRow = {
  allowedBy: string | null
  allowedVersion: string | null
  capture: string | null
  captureOf: string | null
}
type CommentRow = Omit<CardComment, 'message' | 'replies'> & { message: number }

type Reply = CardComment['replies'][number]

const MINUTE = 60_000

/** What a board keeps beside its cards: comments, permissions and captures. */
export class CardStates extends Store {
  get(shape: string): StateRow | undefined {
    const columns =
      'allowed_by AS allowedBy, allowed_version AS allowedVersion, capture, capture_of AS captureOf'
    return this.sql.first<StateRow>(`SELECT ${columns} FROM card_states WHERE shape = ?`, shape)
  }

  allow(shape: string, by: string | null, version: string | null): void {
    this.write(shape, 'allowed_by = ?2, allowed_version = ?3', by, version)
  }

  capture(shape: string, image: string, of: string): void {
    this.write(shape, 'capture = ?2, capture_of = ?3', image, of)
  }

  /** Counts what an allowed page sends, from however many tabs. */
  countCall(shape: string): void {
    const calls = this.sql.value<number>(
      `UPDATE card_states SET calls = iif(calls_since > ?2, calls + 1, 1), calls_since = iif(calls_since > ?2, calls_since, ?3)
         WHERE shape = ?1 RETURNING calls`,
      ...[shape, Date.now() - MINUTE, Date.now()],
    )
    if (calls > LIMITS.cardCalls)
      throw new Problem('rate_limited', `A page sends ${LIMITS.cardCalls} things a minute at most.`)
  }

  /** Those made after a time. One whose message is no longer kept counts as made at 0. */
  comments(shape: string, after: number): CardComment[] {
    const answers = 'SELECT sender AS "by", text FROM messages WHERE reply_to = ? ORDER BY n LIMIT 20'
    return this.sql
      .all<CommentRow & { replies: string | null }>(
        `SELECT path, line, side, code, text, author AS "by", message, replies FROM card_comments
         WHERE shape = ? AND coalesce((SELECT at FROM messages WHERE messages.n = message), 0) > ? ORDER BY n`,
        shape,
        after,
      )
      .map((row) => {
        const kept = JSON.parse(row.replies ?? '[]') as Reply[]
        const later = this.sql
          .all<Reply>(answers, row.message)
          .filter((reply) => !kept.some((each) => isEqual(each, reply)))
        return { ...row, message: serialId('m', row.message), replies: [...kept, ...later].slice(0, 20) }
      })
  }

  commented(): TLShapeId[] {
    return this.sql.values<TLShapeId>('SELECT DISTINCT shape FROM card_comments')
  }

  /** A comment that no message here told an agent of has the message `m0`. */
  replaceComments(shape: string, comments: CardComment[]): void {
    this.sql.exec('DELETE FROM card_comments WHERE shape = ?', shape)
    for (const { message, replies, ...comment } of comments)
      this.addComment(shape, { ...comment, message: serialOf('m', message) }, replies)
    this.announce('cards', 'metadata')
  }

  isComment(message: number): boolean {
    return this.sql.has('SELECT 1 FROM card_comments WHERE message = ?', message)
  }

  addComment(
    shape: string,
    { path, line, side, code, text, by, message }: CommentRow,
    replies: Reply[] = [],
  ): void {
    const n = this.sql.value<number>('SELECT count(*) FROM card_comments WHERE shape = ?', shape)
    if (n >= LIMITS.cardComments)
      throw new Problem('too_large', `A card has ${n} comments at most. Send a message instead.`)
    this.sql.insert('card_comments', {
      shape,
      path,
      line,
      side,
      code,
      text,
      author: by,
      message,
      replies: JSON.stringify(replies),
    })
    this.announce('cards', 'metadata')
  }

  private write(shape: string, assignments: string, ...values: (string | null)[]): void {
    this.sql.insertIfNew('card_states', { shape })
    this.sql.exec(`UPDATE card_states SET ${assignments} WHERE shape = ?1`, shape, ...values)
    this.announce('cards')
  }
}
