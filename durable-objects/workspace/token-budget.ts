import { Problem } from '../../protocol/problem.ts'
import type { Sql } from '../sql.ts'

const DEFAULT_TOKENS = '10000000'

const today = (): string => new Date().toISOString().slice(0, 10)

/** The model tokens that the whole server may use in a day. A board's own budget alone would grow with the number of boards. */
export class TokenBudget {
  constructor(
    private readonly sql: Sql,
    /** The value of DAILY_TOKENS. */
    private readonly setting: string | undefined,
  ) {}

  /** Throws once today's tokens are used. */
  check(): void {
    const digits = this.setting?.trim().replace(/[_,](?=\d{3}(\D|$))/g, '') || DEFAULT_TOKENS
    if (!/^\d+$/.test(digits))
      throw new Problem('not_configured', 'DAILY_TOKENS must be a whole number of tokens, such as 5000000.')
    const query = 'SELECT iif(day = ?, tokens, 0) AS used FROM model_usage'
    if (this.sql.value<number>(query, today()) >= Number(digits))
      throw new Problem(
        'forbidden',
        'This server has used its budget of model tokens for today. Its owner can raise DAILY_TOKENS.',
      )
  }

  spend(tokens: number): void {
    this.sql.exec('UPDATE model_usage SET tokens = iif(day = ?1, tokens, 0) + ?2, day = ?1', today(), tokens)
  }
}
