import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import type { TimelineEvent } from '../../../../protocol/operations/steering/agents.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import { badCursor } from '../../../../protocol/problem.ts'
import { count } from '../../../../protocol/wording.ts'
import type { TLShapeId } from '@tldraw/tlschema'
import type { Sql } from '../../../sql.ts'
import type { Announce } from '../../core/announcer.ts'
import type { ShapeTable } from '../../core/shape-table.ts'

type Row = Pick<TimelineEvent, 'kind' | 'text'> & {
  at: number
  /** Tells apart the rows of one millisecond: even for an event, odd for a journal entry. */
  place: number
  actor: string
  shapes: string
  evidence: string | null
  clock: number | null
}

const PAGE_SIZE = 50
const SHAPES_SHOWN = 20

/** Who did what: its own events, and among them the journal's entries. */
export class Timeline {
  constructor(
    private readonly sql: Sql,
    private readonly shapes: ShapeTable,
    private readonly announce: Announce,
  ) {}

  /** `text` follows the actor's name: "stopped Claude". */
  record(
    { name }: Pick<Actor, 'name'>,
    kind: Exclude<TimelineEvent['kind'], 'change'>,
    text: string,
    { shapes = [], evidence }: { shapes?: ShapeLink[]; evidence?: string } = {},
  ): void {
    const n = this.sql.insertNumbered('events', {
      at: Date.now(),
      actor: name,
      kind,
      text,
      shapes: JSON.stringify(shapes),
      evidence,
    })
    this.sql.exec('DELETE FROM events WHERE n <= ?', n - LIMITS.keptEvents)
    this.announce('timeline')
  }

  /** A page of the events after a time. */
  page({ by, kind, cursor, limit = PAGE_SIZE }: Input<'timeline'>, after: number): Output<'timeline'> {
    if (cursor && !/^\d{1,15}-\d{1,15}$/.test(cursor)) throw badCursor()
    const [at, place] = cursor ? cursor.split('-').map(Number) : [Number.MAX_SAFE_INTEGER, 0]
    const rows = this.sql.all<Row>(
      `SELECT * FROM (
           SELECT at, 2 * n AS place, actor, kind, text, shapes, evidence, NULL AS clock FROM events
           UNION ALL SELECT at, 2 * id + 1, actor_name, 'change', operation, '', NULL, clock FROM journal
             WHERE EXISTS (SELECT 1 FROM journal_records WHERE entry = id AND record NOT GLOB 'user:*' AND record NOT GLOB 'document:*'))
         WHERE (at, place) <= (?1, ?2) AND at > ?6 AND kind = coalesce(?3, kind)
           AND (actor = coalesce(?4, actor) OR substr(actor, 1, length(?4) + 1) = ?4 || '/')
         ORDER BY at DESC, place DESC LIMIT ?5`,
      ...[at!, place!, kind, by, limit + 1, after],
    )
    const next = rows[limit]
    return {
      events: rows.slice(0, limit).map((row) => this.eventOf(row)),
      cursor: next && `${next.at}-${next.place}`,
    }
  }

  /** What the change at a clock did, unless the journal no longer has it. */
  effectOf(clock: number): Pick<TimelineEvent, 'text' | 'shapes'> | undefined {
    const [entry] = this.sql.values<number>('SELECT id FROM journal WHERE clock = ?', clock)
    return entry === undefined ? undefined : this.summaryOf(entry)
  }

  private eventOf({ at, place, actor, kind, text, shapes, evidence, clock }: Row): TimelineEvent {
    const event = { at: new Date(at).toISOString(), by: actor, kind }
    if (clock !== null) return { ...event, ...this.summaryOf((place - 1) / 2), change: clock }
    return { ...event, text, shapes: JSON.parse(shapes) as ShapeLink[], evidence: evidence ?? undefined }
  }

  private summaryOf(entry: number): Pick<TimelineEvent, 'text' | 'shapes'> {
    const rows = this.sql.all<{ record: TLShapeId; verb: string }>(
      `SELECT record, iif(after IS NULL, 'removed', iif(before IS NULL, 'made', 'changed')) AS verb
         FROM journal_records WHERE entry = ? AND record GLOB 'shape:*' ORDER BY rowid`,
      entry,
    )
    const done = [...Map.groupBy(rows, ({ verb }) => verb)].map(
      ([verb, all]) => `${verb} ${count(all.length, 'shape')}`,
    )
    return {
      text: done.join(', ') || 'changed the board',
      shapes: rows.slice(0, SHAPES_SHOWN).map(({ record }) => ({ id: this.shapes.nameOf(record), record })),
    }
  }
}
