import type { TLShapeId } from '@tldraw/tlschema'
import type { Changes } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { mayDirectAgents } from '../../../../protocol/guests.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Sql } from '../../../sql.ts'
import type { Announce } from '../../core/announcer.ts'
import type { Directors } from '../steering/directors.ts'
import { authorityOf } from '../steering/directors.ts'

export type AreaRow = {
  shape: TLShapeId
  note: string | null
  instruction: string | null
  agent: string | null
  author: string
  /** The share link that its author came by. */
  link: string | null
  /** The member on whose authority its agent is given jobs. */
  member: string | null
}
export type Entered = { zone: TLShapeId; shape: TLShapeId; byAgent: number; link: string | null }

/** A shape has to stay this long, so that one that is only dragged across a zone is no job. */
export const SETTLING = 1000

/** The frames that have a note or are zones, and what has entered the zones. */
export class Areas {
  /** Kept in memory, as every commit asks. */
  private zones: Map<string, AreaRow> | undefined

  constructor(
    private readonly sql: Sql,
    private readonly directors: Directors,
    private readonly announce: Announce,
    private readonly schedule: (delay: number) => void,
  ) {}

  /** The areas whose frames are on the board. A deleted frame's area comes back with it. */
  all(): AreaRow[] {
    return this.sql.all<AreaRow>(
      // CROSS, or SQLite reads every shape to save a sort.
      'SELECT areas.* FROM areas CROSS JOIN shapes ON id = shape WHERE page IS NOT NULL ORDER BY n',
    )
  }

  /** Sets or clears an area. The shapes already `inside` a new zone start no job. */
  set({ shape, note, instruction, agent, author, link, member }: AreaRow, inside: TLShapeId[]): void {
    const { sql } = this
    sql.exec('DELETE FROM areas WHERE shape = ?', shape)
    if (note ?? instruction) {
      if (this.all().length >= LIMITS.areas)
        throw new Problem('too_large', `A board has ${LIMITS.areas} zones and area notes at most.`)
      sql.insert('areas', { shape, note, instruction, agent, author, link, member })
    }
    if (!instruction) sql.exec('DELETE FROM zone_entries WHERE zone = ?', shape)
    else for (const id of inside) sql.insertIfNew('zone_entries', { zone: shape, shape: id, by_agent: 0 })
    this.zones = undefined
    this.countJob(false)
    this.announce('areas', 'metadata')
  }

  /** Sets or clears a frame's note, and leaves its zone as it is. */
  setNote(shape: TLShapeId, note: string | null, author: string): void {
    const area = this.sql.first<AreaRow>('SELECT * FROM areas WHERE shape = ?', shape)
    if ((area?.note ?? null) !== note)
      this.set({ shape, instruction: null, agent: null, author, link: null, member: null, ...area, note }, [])
  }

  /** Notes the shapes that a write puts straight into a zone. What the zone's own agent puts there is its result, and whoever may not direct that agent starts no job. */
  noteEntries(actor: Actor, changes: Changes): void {
    this.zones ??= new Map(
      this.sql
        .all<AreaRow>('SELECT * FROM areas WHERE instruction IS NOT NULL')
        .map((row) => [row.shape, row]),
    )
    if (this.zones.size === 0 || !mayDirectAgents(actor)) return
    for (const { before, after } of changes.values()) {
      if (
        after?.typeName !== 'shape' ||
        after.type === 'arrow' ||
        (before?.typeName === 'shape' && before.parentId === after.parentId)
      )
        continue
      const zone = this.zones.get(after.parentId)
      if (!zone || !this.directors.mayDirect(authorityOf(actor), zone.agent!)) continue
      const isOwn = actor.kind === 'agent' && zone.agent === (actor.under ?? actor.name)
      this.sql.exec(
        `INSERT INTO zone_entries (zone, shape, by_agent, due, link) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET due = ?4, link = ?5 WHERE due IS NOT NULL`,
        ...[zone.shape, after.id, actor.kind === 'agent', isOwn ? null : Date.now() + SETTLING],
        actor.guest?.link,
      )
      if (!isOwn) this.schedule(SETTLING)
    }
  }

  /** Drops the jobs that a link's guests were about to start. */
  withdraw(link: string): void {
    this.sql.exec('DELETE FROM zone_entries WHERE link = ? AND due IS NOT NULL', link)
  }

  due(): Entered[] {
    return this.sql.all<Entered>(
      'SELECT zone, shape, by_agent AS byAgent, link FROM zone_entries WHERE due <= ? ORDER BY due',
      Date.now(),
    )
  }

  get isWaiting(): boolean {
    return this.sql.has('SELECT 1 FROM zone_entries WHERE due IS NOT NULL LIMIT 1')
  }

  /** Closes an entry. A shape that became a job never starts another in that zone; any other may enter again. */
  settle({ zone, shape }: Entered, isJob: boolean): void {
    this.sql.exec(
      `${isJob ? 'UPDATE zone_entries SET due = NULL' : 'DELETE FROM zone_entries'} WHERE zone = ? AND shape = ?`,
      zone,
      shape,
    )
  }

  get isPaused(): boolean {
    return this.sql.value<number>('SELECT jobs FROM zone_chain') >= LIMITS.zoneChain
  }

  countJob(isOfAgent: boolean): void {
    const wasPaused = this.isPaused
    this.sql.exec('UPDATE zone_chain SET jobs = iif(?, jobs + 1, 0)', isOfAgent)
    if (wasPaused !== this.isPaused) this.announce('areas')
  }
}
