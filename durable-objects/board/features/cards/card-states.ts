import { isEqual } from '@tldraw/utils'
import { isCard, partOf } from '../../../../cards/record.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Write } from '../../core/hooks.ts'
import { Store } from '../../core/store.ts'

type StateRow = {
  allowedBy: string | null
  allowedVersion: string | null
  capture: string | null
  captureOf: string | null
  /** Of an app: the agent that wrote its present text, and the first error that a browser met in that. */
  author: string | null
  error: string | null
}

const MINUTE = 60_000

/** What a board keeps beside its cards: permissions, captures and apps' errors. */
export class CardStates extends Store {
  get(shape: string): StateRow | undefined {
    const columns =
      'allowed_by AS allowedBy, allowed_version AS allowedVersion, capture, capture_of AS captureOf, author, error'
    return this.sql.first<StateRow>(`SELECT ${columns} FROM card_states WHERE shape = ?`, shape)
  }

  allow(shape: string, by: string | null, version: string | null): void {
    this.write(shape, 'allowed_by = ?2, allowed_version = ?3', by, version)
  }

  capture(shape: string, image: string, of: string): void {
    this.write(shape, 'capture = ?2, capture_of = ?3', image, of)
  }

  /** Call inside a commit. */
  noteAuthors({ actor, proposal }: Write): void {
    for (const { before, after } of proposal.changes.values()) {
      if (!isCard(after) || after.type !== 'app') continue
      const isSame =
        isCard(before) && before.type === 'app' && isEqual(partOf(before, 'text'), partOf(after, 'text'))
      if (!isSame)
        this.write(after.id, 'author = ?2, error = NULL', actor.kind === 'agent' ? actor.name : null)
    }
  }

  noteError(shape: string, error: string): void {
    this.write(shape, 'error = ?2', error)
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

  private write(shape: string, assignments: string, ...values: (string | null)[]): void {
    this.sql.insertIfNew('card_states', { shape })
    this.sql.exec(`UPDATE card_states SET ${assignments} WHERE shape = ?1`, shape, ...values)
    this.announce('cards')
  }
}
