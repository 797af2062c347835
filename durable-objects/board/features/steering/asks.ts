import { LIMITS } from '../../../../protocol/limits.ts'
import type { AgentMode } from '../../../../protocol/operations/steering/agents.ts'
import type { Ask } from '../../../../protocol/operations/steering/asks.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { Store } from '../../core/store.ts'

type Row = Pick<Ask, 'question' | 'status'> & {
  n: number
  asker: string
  options: string | null
  mode: AgentMode | null
  shapes: string
  answer: string | null
  reason: string | null
  answerer: string | null
  at: number
}

type Closing = { answer?: string; reason?: string; by?: string; message?: number }

/** The questions that have been put to people. */
export class Asks extends Store {
  add(ask: Pick<Ask, 'by' | 'question' | 'options' | 'mode' | 'shapes'>): Ask {
    if (this.pending().length >= LIMITS.openAsks)
      throw new Problem(
        'too_large',
        `${LIMITS.openAsks} asks wait already, which is the limit. Withdraw some, or wait for answers.`,
      )
    const n = this.sql.insertNumbered('asks', {
      asker: ask.by,
      question: ask.question,
      mode: ask.mode,
      options: JSON.stringify(ask.options),
      shapes: JSON.stringify(ask.shapes),
      status: 'pending',
      at: Date.now(),
    })
    this.sql.exec("DELETE FROM asks WHERE n <= ? AND status != 'pending'", n - LIMITS.keptAsks)
    this.announce('asks', 'agents')
    return this.require(serialId('a', n))
  }

  require(id: string): Ask {
    const [ask] = this.select('n = ?', serialOf('a', id))
    if (!ask) throw new Problem('not_found', `there is no ask ${quote(id)}.`, 'id')
    return ask
  }

  pending(): Ask[] {
    return this.select("status = 'pending'")
  }

  /** With no `answer` it is withdrawn. `message` is the one that tells the asker. */
  close(id: string, { answer, reason, by, message }: Closing = {}): Ask {
    this.sql.exec(
      'UPDATE asks SET status = ?, answer = ?, reason = ?, answerer = ?, message = ? WHERE n = ?',
      ...[answer ? 'answered' : 'withdrawn', answer, reason, by, message, serialOf('a', id)],
    )
    this.announce('asks', 'agents')
    return this.require(id)
  }

  messageOf(id: string): number | null {
    return this.sql.value<number | null>('SELECT message FROM asks WHERE n = ?', serialOf('a', id))
  }

  private select(where: string, ...bindings: number[]): Ask[] {
    return this.sql.all<Row>(`SELECT * FROM asks WHERE ${where} ORDER BY n`, ...bindings).map((row) => ({
      id: serialId('a', row.n),
      status: row.status,
      by: row.asker,
      question: row.question,
      options: row.options ? (JSON.parse(row.options) as string[]) : undefined,
      mode: row.mode ?? undefined,
      shapes: JSON.parse(row.shapes) as ShapeLink[],
      at: new Date(row.at).toISOString(),
      answer: row.answer ?? undefined,
      reason: row.reason ?? undefined,
      answeredBy: row.answerer ?? undefined,
    }))
  }
}
