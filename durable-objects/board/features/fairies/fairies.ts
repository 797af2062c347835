import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { namesOf } from '../../../../protocol/lists.ts'
import { type ChatLine, type Fairy, FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { Store } from '../../core/store.ts'

/** A fairy with what only the server knows of it. */
export interface StoredFairy extends Fairy {
  keeperId: string
  grant?: string
  origin: string
  /** The outside server that it is using now. */
  server?: string
}

export type KeyedLine = Omit<ChatLine, 'n' | 'at'> & { key: string }

type Row = {
  n: number
  name: string
  keeper_id: string
  keeper: string
  grant_id: string | null
  origin: string
  personality: string
  hat: Fairy['hat']
  abilities: string
  under: string | null
  server: string | null
  removed_at: number | null
}

export const actorOf = ({ id, name, under, grant }: StoredFairy): Actor => ({
  kind: 'agent',
  id: FAIRY_ACTOR + id,
  name,
  under,
  role: 'editor',
  grant,
})

/** A board's fairies, and their chats. */
export class Fairies extends Store {
  /** The ids of those that wait for a busy provider. Each says so again whenever it is woken. */
  private readonly waiting = new Set<string>()

  isWaiting(id: string): boolean {
    return this.waiting.has(id)
  }

  setWaiting(id: string, isWaiting: boolean): void {
    if (isWaiting === this.waiting.has(id)) return
    this.waiting[isWaiting ? 'add' : 'delete'](id)
    this.announce('fairies')
  }

  /** Oldest first. */
  all(): StoredFairy[] {
    return this.select('removed_at IS NULL')
  }

  /** The fairies removed by a time, which can still be brought back. */
  removed(by = Date.now()): StoredFairy[] {
    return this.select('removed_at <= ?', by)
  }

  /** The ids of all fairies, removed ones too. */
  ids(): string[] {
    return this.select('TRUE').map(({ id }) => id)
  }

  setRemoved(id: string, isRemoved: boolean): void {
    const update = 'UPDATE fairies SET removed_at = ?, server = NULL WHERE n = ?'
    this.sql.exec(update, isRemoved ? Date.now() : null, serialOf('f', id))
    this.announce('fairies')
  }

  private select(where: string, ...bindings: number[]): StoredFairy[] {
    return this.sql
      .all<Row>(`SELECT * FROM fairies WHERE ${where} ORDER BY n`, ...bindings)
      .map(({ n, keeper_id, grant_id, abilities, under, server, removed_at: _removedAt, ...row }) => ({
        ...row,
        under: under ?? undefined,
        server: server ?? undefined,
        id: serialId('f', n),
        keeperId: keeper_id,
        grant: grant_id ?? undefined,
        abilities: JSON.parse(abilities) as Fairy['abilities'],
      }))
  }

  has(name: string): boolean {
    return this.sql.has('SELECT 1 FROM fairies WHERE name = ? AND removed_at IS NULL', name)
  }

  require(reference: string): StoredFairy {
    const [byId] = this.select(
      'removed_at IS NULL AND n = ?',
      reference.startsWith('f') ? serialOf('f', reference) : 0,
    )
    if (byId) return byId
    const all = this.all()
    const found = all.find(({ name }) => name.toLowerCase() === reference.toLowerCase())
    if (found) return found
    throw new Problem(
      'not_found',
      `this board has no fairy ${quote(reference)}.${didYouMean(reference, namesOf(all))}`,
      'id',
    )
  }

  add({ keeperId, grant, abilities, ...fairy }: Omit<StoredFairy, 'id' | 'server'>): StoredFairy {
    const row = { ...fairy, keeper_id: keeperId, grant_id: grant, abilities: JSON.stringify(abilities) }
    const n = this.sql.insertNumbered('fairies', row)
    this.announce('fairies')
    return this.require(serialId('f', n))
  }

  update({ id, personality, hat, abilities, server }: StoredFairy): void {
    this.sql.exec(
      'UPDATE fairies SET personality = ?, hat = ?, abilities = ?, server = ? WHERE n = ?',
      ...[personality, hat, JSON.stringify(abilities), server, serialOf('f', id)],
    )
    this.announce('fairies')
  }

  moveTo(origin: string): void {
    this.sql.exec('UPDATE fairies SET origin = ?', origin)
  }

  remove(id: string): void {
    this.sql.exec('DELETE FROM fairies WHERE n = ?', serialOf('f', id))
    this.sql.exec('DELETE FROM fairy_lines WHERE fairy = ?', serialOf('f', id))
    this.announce('fairies')
  }

  /** The lines after the one numbered `after` that were begun after the time `since`. */
  chat(id: string, since: number, after = 0): ChatLine[] {
    return this.sql
      .all<{ n: number; at: number; line: string }>(
        'SELECT n, at, line FROM fairy_lines WHERE fairy = ? AND n > ? AND at > ? ORDER BY n',
        ...[serialOf('f', id), after, since],
      )
      .map(({ n, at, line }) => ({ ...(JSON.parse(line) as ChatLine), n, at: new Date(at).toISOString() }))
  }

  /** A line with no text is taken back. */
  write(id: string, { key, ...line }: KeyedLine): void {
    const { sql } = this
    const fairy = serialOf('f', id)
    if (line.text)
      sql.exec(
        'INSERT INTO fairy_lines (fairy, key, line, at) VALUES (?1, ?2, ?3, ?4) ON CONFLICT (fairy, key) DO UPDATE SET line = ?3',
        ...[fairy, key, JSON.stringify(line), Date.now()],
      )
    else sql.exec('DELETE FROM fairy_lines WHERE fairy = ? AND key = ?', fairy, key)
    sql.exec(
      'DELETE FROM fairy_lines WHERE fairy = ?1 AND n <= (SELECT n FROM fairy_lines WHERE fairy = ?1 ORDER BY n DESC LIMIT 1 OFFSET ?2)',
      fairy,
      LIMITS.keptChatLines,
    )
    this.announce('chat')
  }
}
