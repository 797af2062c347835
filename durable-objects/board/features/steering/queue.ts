import { LIMITS } from '../../../../protocol/limits.ts'
import type { Status } from '../../../../protocol/operations/steering/messages.ts'
import type { Sql } from '../../../sql.ts'

export type Delivery = { message: number; agent: string; status: Status; attempts: number }

type Counts = { queued: number; leased: number }

/** SQL for a delivery's status at the time ?1. It counts as failed once its last lease ends, or if it expires unclaimed. */
const STATUS = `CASE WHEN outcome IS NOT NULL THEN outcome WHEN leased_until > ?1 THEN 'delivered'
  WHEN attempts >= ${LIMITS.deliveries} OR expires_at <= ?1 THEN 'failed' ELSE 'queued' END`
const OPEN = 'deliveries INDEXED BY open_deliveries JOIN messages ON n = message WHERE outcome IS NULL'

/** Each agent's queue: which messages it has yet to deal with, and which of them are leased. */
export class Queue {
  constructor(
    private readonly sql: Sql,
    private readonly onQueued: (agent: string) => void,
  ) {}

  add(message: number, agent: string, expiresAt: number | null): void {
    if (this.sql.insertIfNew('deliveries', { message, agent, expires_at: expiresAt })) this.onQueued(agent)
  }

  /** The messages that an agent would be given now: stops first, and then in the order sent. */
  waiting(agent: string): number[] {
    return this.numbers(
      `SELECT n FROM ${OPEN} AND agent = ?2 AND ${STATUS} = 'queued' ORDER BY stop DESC, n`,
      agent,
    )
  }

  /** An agent's messages that are queued or leased. */
  open(agent: string): number[] {
    return this.numbers(`SELECT n FROM ${OPEN} AND agent = ?2 AND ${STATUS} != 'failed'`, agent)
  }

  /** How many messages wait for each agent that has any open, and how many it has leased. */
  counts(): Map<string, Counts> {
    const rows = this.sql.all<Counts & { agent: string }>(
      `SELECT agent, sum(${STATUS} = 'queued') AS queued, sum(leased_until > ?1) AS leased
       FROM deliveries INDEXED BY open_deliveries WHERE outcome IS NULL GROUP BY agent`,
      Date.now(),
    )
    return new Map(rows.map((row) => [row.agent, row]))
  }

  /** When the next of an agent's leases ends. */
  nextRelease(agent: string): number | undefined {
    return this.numbers(
      `SELECT leased_until AS n FROM ${OPEN} AND agent = ?2 AND leased_until > ?1 ORDER BY 1`,
      agent,
    )[0]
  }

  /** Returns which attempt this is. */
  lease(message: number, agent: string, seconds: number): number {
    return this.sql.value<number>(
      'UPDATE deliveries SET leased_until = ?, attempts = attempts + 1 WHERE message = ? AND agent = ? RETURNING attempts',
      Date.now() + seconds * 1000,
      message,
      agent,
    )
  }

  renew(message: number, agent: string, seconds: number): void {
    this.whileLeased(`leased_until = ?1 + ${Math.trunc(seconds * 1000)}`, message, agent)
  }

  /** Queues a leased message again. The attempt does not count. */
  release(message: number, agent: string): void {
    if (this.whileLeased('leased_until = 0, attempts = attempts - 1', message, agent)) this.onQueued(agent)
  }

  /** Returns whether the message was for that agent. The first outcome stands. */
  finish(message: number, agent: string, outcome: 'done' | 'failed'): boolean {
    const update = 'UPDATE deliveries SET outcome = coalesce(outcome, ?) WHERE message = ? AND agent = ?'
    return this.sql.writes(update, outcome, message, agent)
  }

  /** Notes whether a fairy has taken a message on, or only overheard it. */
  noteTaken(message: number, agent: string, isTaken: boolean): void {
    this.sql.exec('UPDATE deliveries SET taken = ? WHERE message = ? AND agent = ?', isTaken, message, agent)
  }

  /** The fairy that has taken a message on. */
  takerOf(message: number): string | undefined {
    return this.sql.values<string>('SELECT agent FROM deliveries WHERE message = ? AND taken', message)[0]
  }

  deliveriesOf(message: number): Delivery[] {
    return this.sql.all<Delivery>(
      `SELECT message, agent, ${STATUS} AS status, attempts FROM deliveries WHERE message = ?2`,
      Date.now(),
      message,
    )
  }

  /** Stores the outcome of deliveries that have failed, so that the index of open ones stays small. */
  closeFailed(): void {
    this.sql.exec(
      `UPDATE deliveries INDEXED BY open_deliveries SET outcome = 'failed' WHERE outcome IS NULL AND ${STATUS} = 'failed'`,
      Date.now(),
    )
  }

  private whileLeased(change: string, message: number, agent: string): boolean {
    const update = `UPDATE deliveries SET ${change} WHERE message = ?2 AND agent = ?3 AND ${STATUS} = 'delivered'`
    return this.sql.writes(update, Date.now(), message, agent)
  }

  private numbers(query: string, agent: string): number[] {
    return this.sql.values<number>(query, Date.now(), agent)
  }
}
