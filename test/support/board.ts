import { setTimeout } from 'node:timers/promises'
import { pathOf } from '../../protocol/client.ts'
import { hasBody } from '../../protocol/contract.ts'
import { OPERATIONS, type OperationName, type Output } from '../../protocol/operations.ts'
import { agent, type Headers, json, refusal, request, succeeded } from './http.ts'
import { harness, origin } from './server.ts'

type Query = Record<string, unknown>

/** One board over REST, as one caller sees it. A method throws unless the server answers as its name says. */
export class Board {
  readonly path: string

  constructor(
    readonly id: string,
    readonly headers: Headers = agent('Ada'),
    readonly server = { harness, origin },
  ) {
    this.path = `/api/boards/${encodeURIComponent(id)}`
  }

  as(headers: Headers) {
    return new Board(this.id, headers, this.server)
  }

  request(method: string, route = '', body?: unknown, headers: Headers = {}) {
    return request(method, this.server.origin + this.path + route, body, { ...this.headers, ...headers })
  }

  send(name: OperationName, input: Query = {}, headers?: Headers) {
    const contract = OPERATIONS[name]
    const url = this.server.origin + pathOf(name, { ...input, board: this.id })
    return request(contract.method, url, hasBody(contract) ? input : undefined, {
      ...this.headers,
      ...headers,
    })
  }

  call<Name extends OperationName>(name: Name, input?: Query): Promise<Output<Name> & { steering?: string }> {
    return json(this.send(name, input))
  }

  draw(input: unknown, headers?: Headers): Promise<Output<'draw'>> {
    return json(this.request('POST', '/draw', input, headers))
  }

  /** The problem that a `draw` is refused with. */
  refuses(input: unknown, headers?: Headers) {
    return refusal(this.request('POST', '/draw', input, headers))
  }

  read(operation: 'scene' | 'shapes' | 'export' | 'look' | 'getBoard', query: Query = {}) {
    return request(
      'GET',
      this.server.origin + pathOf(operation, { ...query, board: this.id }),
      undefined,
      this.headers,
    )
  }

  scene(query?: Query): Promise<Output<'scene'>> {
    return json(this.read('scene', query))
  }

  async text(query?: Query) {
    return (await this.scene(query)).text
  }

  /** A reading, and every one that its cursor leads to. */
  async readings(query: Query = {}) {
    const readings = [await this.scene(query)]
    for (let cursor; (cursor = readings.at(-1)!.cursor);)
      readings.push(await this.scene({ ...query, cursor }))
    return readings.map(({ text }) => text)
  }

  listing(query?: Query): Promise<Output<'shapes'>> {
    return json(this.read('shapes', query))
  }

  /** By id, without the arrows. */
  async shapes() {
    return Object.fromEntries((await this.listing()).shapes.map((shape) => [shape.id, shape]))
  }

  async arrows() {
    return Object.fromEntries((await this.listing()).arrows.map((arrow) => [arrow.id, arrow]))
  }

  async clock(): Promise<number> {
    return (await json(this.read('getBoard'))).clock
  }

  async export(format: 'png' | 'svg' | 'tldr', query?: Query) {
    return Buffer.from(await (await succeeded(this.read('export', { ...query, format }))).arrayBuffer())
  }

  /** tldraw's records as they are stored, by id. */
  async records() {
    const rows = await this.sql('SELECT id, CAST(state AS TEXT) AS state FROM documents')
    return Object.fromEntries(rows.map(({ id, state }) => [id, JSON.parse(String(state))]))
  }

  async duplicate() {
    return new Board((await json(this.request('POST', '/duplicate'))).id, this.headers, this.server)
  }

  /** Runs in the board's own database. */
  async sql(query: string, ...bindings: (string | number)[]) {
    const storage = await this.server.harness.getWorker().getDurableObjectStorage('Board', { name: this.id })
    return storage.exec(query, ...bindings)
  }

  /** Makes these jobs due now, and gives those that are still scheduled. */
  async hastenJobs(...names: string[]) {
    const those = `name IN (${names.map(() => '?')})`
    const left = await this.sql(`UPDATE jobs SET due = 1 WHERE ${those} RETURNING name`, ...names)
    // An edit schedules a report, and so sets the alarm again.
    await this.sql("DELETE FROM jobs WHERE name = 'report'")
    await this.call('renameBoard', { title: crypto.randomUUID() })
    await setTimeout(50)
    return left
  }

  /** Drops all that the board holds in memory. */
  async evict(webSockets: 'hibernate' | 'close' = 'hibernate') {
    // One that is asleep already cannot be evicted.
    await this.sql('SELECT 1')
    return this.server.harness.getWorker().evictDurableObject('Board', { name: this.id, webSockets })
  }
}

/** A new board, with these calls drawn on it by the agent Ada. */
export async function newBoard(...draws: unknown[]) {
  const board = new Board((await json(request('POST', '/api/boards', {}, agent('Ada')))).id)
  for (const input of draws) await board.draw(input)
  return board
}

/** A title that no other test's board has. */
export const uniqueTitle = () => `Board ${crypto.randomUUID()}`
