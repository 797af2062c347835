import type { TLShapeId } from '@tldraw/tlschema'
import { type Actor, ownAndParentName } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { namesOf } from '../../../../protocol/lists.ts'
import type { Agent, AgentMode } from '../../../../protocol/operations/steering/agents.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import { Store } from '../../core/store.ts'

export type AgentRow = {
  name: string
  under: string | null
  seenAt: number | null
  workedAt: number | null
  cursor: string | null
  ended: number
  stoppedBy: string | null
  haltedAt: number
  mode: AgentMode
  fence: string | null
} & Claim

/** Whose an agent is. It is known in hosted mode, once the agent has called. */
export type Claim = { member: string | null; memberName: string | null; shared: number }

/** What people have limited an agent to. A worker has its agent's limits as well as its own. */
export interface Restraints {
  stoppedBy?: string
  /** Set if a stop or an end has called off the work that it is doing, with what it should do now. */
  calledOff?: string
  isPlanning: boolean
  fences: Set<TLShapeId>[]
}

const COLUMNS =
  'name, under, seen_at AS seenAt, worked_at AS workedAt, cursor, ended, stopped_by AS stoppedBy, halted_at AS haltedAt, mode, fence, member, member_name AS memberName, shared'
/** Milliseconds between writes of a busy agent's `seen_at`. */
const GRAIN = 5000
/** A silence after which an agent counts as coming back. */
const AWAY = 10 * 60_000

const isRecent = (haltedAt: number): boolean => Date.now() - haltedAt < LIMITS.haltMinutes * 60_000

/** The agents that have been on a board, or been spoken to. */
export class Agents extends Store {
  /** Notes a call, and returns whether the agent has just come: for the first time, after an end, or after a long silence. */
  noteCall({ name, under }: Actor): boolean {
    const row = this.get(name)
    const isNew =
      !row?.seenAt || row.ended === 1 || this.isJustEnded({ name, under }) || Date.now() - row.seenAt > AWAY
    if (!isNew && Date.now() - row.seenAt! < GRAIN) return false
    for (const each of under ? [under, name] : [name]) this.add(each)
    this.sql.exec(
      'UPDATE agents SET seen_at = ?, ended = 0, must_read = 0 WHERE name IN (?, ?)',
      Date.now(),
      name,
      under ?? name,
    )
    // It may be a new session, which knows nothing of the last.
    if (isNew) this.sql.exec('UPDATE agents SET policy_read = NULL WHERE name = ?', name)
    if (under) this.sql.exec('UPDATE agents SET under = ? WHERE name = ?', under, name)
    this.announce('agents')
    return isNew
  }

  noteWork({ name }: Actor, cursor: NonNullable<Agent['cursor']>): void {
    const earlier = this.get(name)?.workedAt ?? 0
    this.sql.exec(
      'UPDATE agents SET worked_at = ?, cursor = ? WHERE name = ?',
      Date.now(),
      JSON.stringify(cursor),
      name,
    )
    if (Date.now() - earlier >= GRAIN) this.announce('agents')
  }

  /** Lists an agent by the name given, or gives the name of the one that differs from it only in case. */
  address(given: string): string {
    const name = this.find(given)?.name ?? given
    this.add(name)
    this.sql.exec('UPDATE agents SET ended = 0, seen_at = NULL WHERE name = ? AND ended', name)
    this.announce('agents')
    return name
  }

  get(name: string): AgentRow | undefined {
    return this.select('name = ?', name)[0]
  }

  find(name: string): AgentRow | undefined {
    return this.get(name) ?? this.select('name = ? COLLATE NOCASE', name)[0]
  }

  /** Resolves a name to an agent's full name. Workers call one another by their short names. */
  meant(given: string): string {
    const known = this.find(given)
    const rows = known ? [known] : this.select("NOT ended AND name = under || '/' || ?", given)
    return rows.length === 1 ? rows[0]!.name : given
  }

  require(name: string): AgentRow {
    const row = this.find(name)
    if (row) return row
    const hint = didYouMean(name, namesOf(this.present()))
    throw new Problem('not_found', `no agent called ${quote(name)} has been on this board.${hint}`, 'agent')
  }

  /** The name of an agent that is here or has yet to connect. Throws for one that is close to another's. */
  unlessMisspelt(name: string): string {
    const hint = this.find(name) ? '' : didYouMean(name, namesOf(this.present()))
    if (hint)
      throw new Problem('not_found', `no agent called ${quote(name)} has been on this board.${hint}`, 'agent')
    return name
  }

  present(): AgentRow[] {
    return this.select('NOT ended')
  }

  /** An agent and its workers. */
  family(name: string): string[] {
    return this.select('name = ?1 OR under = ?1', name).map((row) => row.name)
  }

  set(
    name: string,
    column: 'stopped_by' | 'halted_at' | 'mode' | 'fence' | 'ended' | 'must_read' | 'cursor',
    value: string | number | null,
  ): void {
    this.sql.exec(`UPDATE agents SET ${column} = ? WHERE name = ?`, value, name)
    this.announce('agents')
  }

  /** When an agent, or the one that it works under, was last stopped or ended. */
  haltedAt(agent: Pick<Actor, 'name' | 'under'>): number {
    return this.sql.value<number>(
      'SELECT coalesce(max(halted_at), 0) FROM agents WHERE name IN (?, ?)',
      ...ownAndParentName(agent),
    )
  }

  /** Whether its session was ended lately, and it has read neither the board nor its inbox since. */
  isJustEnded(actor: Pick<Actor, 'name' | 'under'>): boolean {
    return (
      isRecent(this.haltedAt(actor)) &&
      this.select('must_read AND name IN (?, ?)', ...ownAndParentName(actor)).length > 0
    )
  }

  restraintsOn(actor: Actor): Restraints {
    const rows = actor.kind === 'agent' ? this.select('name IN (?, ?)', ...ownAndParentName(actor)) : []
    return {
      stoppedBy: rows.find((row) => row.stoppedBy)?.stoppedBy ?? undefined,
      calledOff: rows.some(({ haltedAt }) => haltedAt > 0) ? this.calledOff(actor) : undefined,
      isPlanning: rows.some((row) => row.mode === 'plan'),
      fences: rows.flatMap(({ fence }) => (fence ? [new Set(JSON.parse(fence) as TLShapeId[])] : [])),
    }
  }

  private calledOff(actor: Actor): string | undefined {
    if (this.isJustEnded(actor))
      return 'A person ended your session. If your user tells you to go on, read the board with scene first.'
    const haltedAt = this.haltedAt(actor)
    const unread = `SELECT 1 FROM deliveries JOIN messages ON n = message
      WHERE agent IN (?, ?) AND outcome IS NULL AND attempts = 0 AND stop AND sender_kind = 'board'`
    if (isRecent(haltedAt) && this.sql.has(unread, ...ownAndParentName(actor)))
      return "Your team's work has been called off. Read your inbox before you go on."
    return haltedAt > (actor.startedAt ?? Infinity)
      ? 'A person has called this work off since it began.'
      : undefined
  }

  /** Past the limit it forgets the agent seen longest ago, but never one that is restrained or has messages. */
  private add(name: string): void {
    const { sql } = this
    if (this.get(name)) return
    if (sql.value<number>('SELECT count(*) FROM agents') >= LIMITS.agents) {
      const { rowsWritten } = sql.exec(`DELETE FROM agents WHERE name = (
           SELECT name FROM agents WHERE stopped_by IS NULL AND fence IS NULL AND mode = 'execute'
             AND name NOT IN (SELECT agent FROM deliveries WHERE outcome IS NULL AND expires_at IS NULL)
             AND name NOT IN (SELECT agent FROM webhooks)
           ORDER BY seen_at LIMIT 1)`)
      if (rowsWritten === 0)
        throw new Problem('too_large', `A board has ${LIMITS.agents} agents at most. A person can end some.`)
    }
    sql.insert('agents', { name })
  }

  private select(where: string, ...bindings: string[]): AgentRow[] {
    return this.sql.all<AgentRow>(`SELECT ${COLUMNS} FROM agents WHERE ${where} ORDER BY name`, ...bindings)
  }
}
