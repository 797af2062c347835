import type { TLShapeId } from '@tldraw/tlschema'
import type { Entry } from '../../../../canvas/outline/entry.ts'
import type { Outline } from '../../../../canvas/outline/outline.ts'
import { isInline } from '../../../../canvas/scene/lines.ts'
import { withContents } from '../../../../canvas/scene/select.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { fingerprint } from '../../../../protocol/fingerprint.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { Pin } from '../../../../protocol/operations/context.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { fromBlob, toBlob } from '../../../blob.ts'
import { isDiskFull } from '../../../disk.ts'
import { Store } from '../../core/store.ts'

export type PinRow = {
  shape: TLShapeId
  pinnerId: string
  by: string
  byKind: Actor['kind']
  reason: string | null
  at: number
}

const COLUMNS = 'shape, pinner_id AS pinnerId, pinner AS by, pinner_kind AS byKind, reason, at'
const IS_ON_BOARD = 'EXISTS (SELECT 1 FROM shapes WHERE id = shape AND page IS NOT NULL)'

/** A fingerprint of what a reading tells about a shape. */
function fingerprintOf(outline: Outline, { id, type, text, style, x, y, w, h, arrow }: Entry): string {
  const leaving = outline
    .arrowsOf(id)
    .filter((each) => isInline(each) && each.arrow.from === id)
    .map((each) => `${each.arrow.to} ${each.text}`)
  const place = arrow ? [arrow.from, arrow.to] : [x, y, w, h].map(Math.round)
  return fingerprint(JSON.stringify([id, type, text, style, place, leaving.toSorted()]))
}

const fingerprintsOf = (outline: Outline, shape: TLShapeId): Map<TLShapeId, string> =>
  new Map(
    withContents(outline, outline.get(shape)!).map((entry) => [entry.id, fingerprintOf(outline, entry)]),
  )

const sumOf = (prints: Map<TLShapeId, string>): string => fingerprint([...prints.values()].toSorted().join())

/** The shapes that agents are to read first, and who has read them. A pin on a removed shape comes back with it. */
export class Pins extends Store {
  /** People's pins before agents', and then in the order they were made. */
  all(): PinRow[] {
    return this.sql.all<PinRow>(
      `SELECT ${COLUMNS} FROM pins WHERE ${IS_ON_BOARD} ORDER BY pinner_kind = 'agent', rowid`,
    )
  }

  /** A person takes over a pin that is already there. An agent can only reword its own. */
  add(actor: Pick<Actor, 'id' | 'name' | 'kind'>, shapes: TLShapeId[], reason: string | undefined): void {
    const { sql } = this
    const size = new Set([...this.all().map(({ shape }) => shape), ...shapes]).size
    if (size > LIMITS.pins)
      throw new Problem(
        'too_large',
        `That would make ${size} pins, and a board has ${LIMITS.pins} at most. Unpin some, or pin their frame.`,
      )
    for (const shape of shapes) {
      sql.exec(
        `INSERT INTO pins (shape, pinner_id, pinner, pinner_kind, reason, at) VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (shape) DO UPDATE
         SET pinner_id = ?2, pinner = ?3, pinner_kind = ?4, reason = ?5 WHERE ?4 = 'person' OR pinner_id = ?2`,
        ...[shape, actor.id, actor.name, actor.kind, reason, Date.now()],
      )
    }
    const lapsed = sql.exec<{ shape: TLShapeId }>(
      `SELECT shape FROM pins WHERE NOT ${IS_ON_BOARD} ORDER BY rowid DESC LIMIT -1 OFFSET ?`,
      LIMITS.pins - size,
    )
    this.remove(lapsed.toArray().map(({ shape }) => shape))
  }

  remove(shapes: TLShapeId[]): void {
    for (const shape of shapes) {
      this.sql.exec('DELETE FROM pins WHERE shape = ?', shape)
      this.sql.exec('DELETE FROM pin_reads WHERE shape = ?', shape)
    }
    this.announce('pins', 'metadata')
  }

  get haveBeenRead(): boolean {
    return this.sql.has('SELECT 1 FROM pin_reads LIMIT 1')
  }

  readersOf(outline: Outline, shape: TLShapeId): Pin['readers'] {
    const rows = this.sql.all<{ agent: string; readAs: string }>(
      'SELECT agent, read_as AS readAs FROM pin_reads WHERE shape = ? AND read_as IS NOT NULL ORDER BY agent',
      shape,
    )
    const sum = rows.length > 0 && sumOf(fingerprintsOf(outline, shape))
    return rows.map(({ agent, readAs }) => ({ agent, state: readAs === sum ? 'read' : 'changed' }))
  }

  /** Notes the shapes that an agent was given whole. A pin is read once all that it covers has been, in any number of calls. */
  noteRead(outline: Outline, agent: string, whole: Set<TLShapeId>): void {
    if (isDiskFull()) return
    const { sql } = this
    for (const { shape } of this.all()) {
      const prints = fingerprintsOf(outline, shape)
      if (![...prints.keys()].some((id) => whole.has(id))) continue
      const [row] = sql.exec<{ seen: ArrayBuffer; readAs: string | null }>(
        'SELECT seen, read_as AS readAs FROM pin_reads WHERE shape = ? AND agent = ?',
        shape,
        agent,
      )
      const sum = sumOf(prints)
      if (row?.readAs === sum) continue
      const earlier = new Set(row && fromBlob<string[]>(row.seen))
      const seen = [...prints].flatMap(([id, print]) => (whole.has(id) || earlier.has(print) ? print : []))
      const readAs = seen.length === prints.size ? sum : (row?.readAs ?? null)
      sql.replace('pin_reads', { shape, agent, seen: toBlob(seen), read_as: readAs })
      this.announce('pins')
    }
  }
}
