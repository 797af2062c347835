import type { Actor } from '../../../protocol/actor.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { JobKind, RunningJob } from '../../../protocol/operations/jobs.ts'
import { type Outcome, Problem } from '../../../protocol/problem.ts'
import { logError } from '../../log.ts'
import type { Sql } from '../../sql.ts'
import { letOthersRun } from '../../yielding.ts'
import { wakeBy } from '../alarm.ts'
import type { Job, Step } from './job.ts'

type Row = { id: string; kind: JobKind; state: string; tries: number; due: number; outcome: string | null }

/** How often a step may fail or be cut off before its job gives up. */
const TRIES = 5
/** One request or alarm takes steps until it has taken this many, or for this many milliseconds. */
const TURN = { steps: 20, time: 1000 }
/** Milliseconds. `watch` is between the alarms that notice a crash, and `retry` doubles with each failure. */
const DELAY = { watch: 5000, retry: 1000, longestRetry: 60_000 }
const HOUR = 3_600_000

const keepsFailing = (then: string): Problem =>
  new Problem('unavailable', `A step failed ${TRIES} times, ${then}. The cause is in the server's log.`)

/** Runs the workspace's jobs. The caller who waits for one drives it, and so does the alarm, so it goes on without them. */
export class JobRunner {
  private readonly kinds = new Map<JobKind, Job<unknown, unknown>>()
  private readonly turns = new Map<string, Promise<void>>()

  constructor(private readonly sql: Sql) {}

  /** Returns the function that starts such a job. It does nothing if one with that id is running or has succeeded. */
  define<State, Result>(
    kind: JobKind,
    job: Job<State, Result>,
  ): (id: string, state: State, actor?: Actor) => void {
    const { sql } = this
    this.kinds.set(kind, job)
    return (id, state, actor) => {
      if (this.has(id)) return
      const now = Date.now()
      sql.exec('DELETE FROM jobs WHERE outcome IS NOT NULL AND due < ?', now - LIMITS.keyHours * HOUR)
      sql.replace('jobs', { id, kind, actor: actor?.id, state: JSON.stringify(state), due: now })
      void wakeBy(sql.storage, now + DELAY.watch)
    }
  }

  /** Whether a job with this id is running or has succeeded. */
  has(id: string): boolean {
    return this.sql.has("SELECT 1 FROM jobs WHERE id = ? AND outcome ->> 'problem' IS NULL", id)
  }

  /** Undefined while it runs. */
  outcomeOf(id: string): Outcome<unknown> | undefined {
    const outcome = this.row(id)?.outcome
    return outcome ? (JSON.parse(outcome) as Outcome<unknown>) : undefined
  }

  running(): { id: string; kind: JobKind }[] {
    return this.sql.all('SELECT id, kind FROM jobs WHERE outcome IS NULL')
  }

  /** Whether a running job makes or deletes the board with this id. */
  isWorkingOn(board: string): boolean {
    return this.sql.has("SELECT 1 FROM jobs WHERE outcome IS NULL AND state ->> 'board' = ?", board)
  }

  /** An actor's own, and for an owner all those that are about backups. */
  shownTo({ id, role }: Actor): RunningJob[] {
    const rows = this.sql.all<Row>(
      "SELECT * FROM jobs WHERE outcome IS NULL AND (actor = ? OR (? AND kind NOT IN ('copy', 'delete'))) ORDER BY rowid",
      id,
      role === 'owner',
    )
    return rows.map(({ kind, state }) => ({ kind, ...this.kinds.get(kind)!.progressOf(JSON.parse(state)) }))
  }

  /** Works on a job for a moment. Returns its outcome once it has one. */
  async advance(id: string): Promise<Outcome<unknown> | undefined> {
    const { tries, due } = this.row(id)!
    const wait = Math.min(due - Date.now(), TURN.time)
    if (wait > 0 && tries >= TRIES && !this.outcomeOf(id))
      return { problem: keepsFailing('and the server keeps trying it').toJSON() }
    if (wait > 0) await scheduler.wait(wait)
    await this.turn(id)
    return this.outcomeOf(id)
  }

  /** Does not await the work, since the same alarm also expires grants. */
  async onAlarm(): Promise<void> {
    const running = this.running()
    if (running.length > 0) await wakeBy(this.sql.storage, Date.now() + DELAY.watch)
    for (const { id } of running) this.turn(id).catch((error: unknown) => logError('job not run', error))
  }

  private row(id: string): Row | undefined {
    return this.sql.first<Row>('SELECT * FROM jobs WHERE id = ?', id)
  }

  private turn(id: string): Promise<void> {
    const turn = this.turns.get(id) ?? this.takeSteps(id).finally(() => this.turns.delete(id))
    this.turns.set(id, turn)
    return turn
  }

  private async takeSteps(id: string): Promise<void> {
    const end = Date.now() + TURN.time
    let row = this.row(id)!
    for (
      let steps = 0;
      steps < TURN.steps && !row.outcome && row.due <= Date.now() && Date.now() < end;
      steps++
    ) {
      await this.takeStep(row)
      row = this.row(id)!
      if (!row.outcome) await letOthersRun()
    }
    await wakeBy(this.sql.storage, Math.max(row.due, Date.now()))
  }

  private async takeStep(row: Row): Promise<void> {
    const { sql } = this
    const { id, kind, tries } = row
    const job = this.kinds.get(kind)!
    const giveUp = (problem = keepsFailing('so the work was given up')): boolean => {
      const step = job.giveUp(JSON.parse(row.state), problem)
      if (step) this.save(row, step)
      return step !== undefined
    }
    if (tries >= TRIES && giveUp()) return logError('job given up', undefined, { kind })

    // The try is counted first, since a step that is killed runs no more code.
    const retry = Date.now() + Math.min(DELAY.retry * 2 ** tries, DELAY.longestRetry)
    sql.exec('UPDATE jobs SET tries = tries + 1, due = iif(tries < ?, due, ?) WHERE id = ?', TRIES, retry, id)
    await sql.storage.sync()
    try {
      this.save(row, await job.step(JSON.parse(row.state), id))
    } catch (error) {
      const refusal = error instanceof Problem && error.code !== 'unavailable' ? error : undefined
      if (refusal && giveUp(refusal)) return
      logError('job step failed', error, { kind, tries: tries + 1 })
      if (tries + 1 < TRIES || !giveUp()) sql.exec('UPDATE jobs SET due = ? WHERE id = ?', retry, id)
    }
  }

  /** A step that leaves the state as it was does not count as a try, and does not clear the earlier ones. */
  private save({ id, state: before, tries }: Row, step: Step<unknown, unknown>): void {
    const state = 'next' in step ? JSON.stringify(step.next) : '{}'
    this.sql.exec(
      'UPDATE jobs SET state = ?, tries = ?, due = ?, outcome = ? WHERE id = ?',
      ...[state, state === before ? tries : 0, Date.now(), 'next' in step ? null : JSON.stringify(step), id],
    )
  }
}
