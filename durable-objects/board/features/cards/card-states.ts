import { LIMITS } from '../../../../protocol/limits.ts'
import type { CardComment } from '../../../../protocol/operations/cards.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Announce } from '../../core/announcer.ts'
import { serialId } from '../../core/serial-ids.ts'

type StateRow = {
  allowedBy: string | null
  allowedVersion: string | null
  capture: string | null
  captureOf: string | null
}
type CommentRow = Omit<CardComment, 'message' | 'replies'> & { message: number }

const MINUTE = 60_000

/** What a board keeps beside its cards: comments, permissions and captures. */
export class CardStates {
  constructor(
    private readonly sql: SqlStorage,
    private readonly announce: Announce,
  ) {}

  get(shape: string): StateRow | undefined {
    const columns =
      'allowed_by AS allowedBy, allowed_version AS allowedVersion, capture, capture_of AS captureOf'
    return this.sql.exec<StateRow>(`SELECT ${columns} FROM card_states WHERE shape = ?`, shape).toArray()[0]
  }

  allow(shape: string, by: string | null, version: string | null): void {
    this.write(shape, 'allowed_by = ?2, allowed_version = ?3', by, version)
  }

  capture(shape: string, image: string, of: string): void {
    this.write(shape, 'capture = ?2, capture_of = ?3', image, of)
  }

  /** Counts what an allowed page sends, from however many tabs. */
  countCall(shape: string): void {
    const { calls } = this.sql
      .exec<{ calls: number }>(
        `UPDATE card_states SET calls = iif(calls_since > ?2, calls + 1, 1), calls_since = iif(calls_since > ?2, calls_since, ?3)
         WHERE shape = ?1 RETURNING calls`,
        ...[shape, Date.now() - MINUTE, Date.now()],
      )
      .one()
    if (calls > LIMITS.cardCalls)
      throw new Problem('rate_limited', `A page sends ${LIMITS.cardCalls} things a minute at most.`)
  }

  /** Those made after a time. One whose message is no longer kept counts as made at 0. */
  comments(shape: string, after: number): CardComment[] {
    const replies = 'SELECT sender AS "by", text FROM messages WHERE reply_to = ? ORDER BY n LIMIT 20'
    return this.sql
      .exec<CommentRow>(
        `SELECT path, line, side, code, text, author AS "by", message FROM card_comments
         WHERE shape = ? AND coalesce((SELECT at FROM messages WHERE messages.n = message), 0) > ? ORDER BY n`,
        shape,
        after,
      )
      .toArray()
      .map((row) => ({
        ...row,
        message: serialId('m', row.message),
        replies: this.sql.exec<{ by: string; text: string }>(replies, row.message).toArray(),
      }))
  }

  isComment(message: number): boolean {
    return this.sql.exec('SELECT 1 FROM card_comments WHERE message = ?', message).toArray().length > 0
  }

  addComment(shape: string, { path, line, side, code, text, by, message }: CommentRow): void {
    const { n } = this.sql
      .exec<{ n: number }>('SELECT count(*) AS n FROM card_comments WHERE shape = ?', shape)
      .one()
    if (n >= LIMITS.cardComments)
      throw new Problem('too_large', `A card has ${n} comments at most. Send a message instead.`)
    this.sql.exec(
      'INSERT INTO card_comments (shape, path, line, side, code, text, author, message) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      shape,
      path,
      line,
      side,
      code,
      text,
      by,
      message,
    )
    this.announce('cards')
  }

  private write(shape: string, assignments: string, ...values: (string | null)[]): void {
    this.sql.exec('INSERT OR IGNORE INTO card_states (shape) VALUES (?)', shape)
    this.sql.exec(`UPDATE card_states SET ${assignments} WHERE shape = ?1`, shape, ...values)
    this.announce('cards')
  }
}
