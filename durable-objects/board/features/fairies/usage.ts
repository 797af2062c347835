import { LIMITS } from '../../../../protocol/limits.ts'
import type { Output } from '../../../../protocol/operations.ts'
import { Store } from '../../core/store.ts'

export const BUDGET_USED =
  "This board's fairies have used their budget for today. The server's owner can raise it under Agents."

const today = (): string => new Date().toISOString().slice(0, 10)

/** The tokens that a board's fairies have used today, and may use. */
export class Usage extends Store {
  get(): Output<'setBudget'> {
    const query =
      'SELECT iif(day = ?1, tokens, 0) AS tokens, iif(day = ?1, cached, 0) AS cached, coalesce(budget, ?2) AS budget FROM model_usage'
    return this.sql.one<Output<'setBudget'>>(query, today(), LIMITS.dailyTokens)
  }

  add(tokens: number, cached = 0): void {
    this.sql.exec(
      'UPDATE model_usage SET tokens = iif(day = ?1, tokens, 0) + ?2, cached = iif(day = ?1, cached, 0) + ?3, day = ?1',
      today(),
      tokens,
      cached,
    )
    this.announce('chat')
  }

  setBudget(tokens: number): void {
    this.sql.exec('UPDATE model_usage SET budget = ?', tokens)
    this.announce('chat')
  }
}
