import type { Sql } from '../../../sql.ts'
import type { Queue } from './queue.ts'
import type { Agent } from '../../../../protocol/operations/steering/agents.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Outbound } from '../../../outbound/guard.ts'
import type { Core } from '../../core/core.ts'

type Row = {
  agent: string
  url: string
  secret: string
  grant_id: string | null
  event: string
  attempts: number
  error: string | null
}

type Needs = Pick<Core, 'info' | 'grants' | 'scheduler' | 'announce'> & {
  queue: Queue
  outbound: Outbound
}

/** Seconds before each further try. */
const RETRIES = [2, 10, 60, 300, 1800, 7200]
const SECRET_PREFIX = 'whsec_'

async function signatureOf(secret: string, content: string): Promise<string> {
  const bytes = Uint8Array.fromBase64(secret.slice(SECRET_PREFIX.length))
  const key = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign'])
  return `v1,${new Uint8Array(await crypto.subtle.sign('HMAC', key, new TextEncoder().encode(content))).toBase64()}`
}

/** Wakes agents that cannot poll. A call only says that messages wait: they stay queued until the agent takes them. */
export class Webhooks {
  constructor(
    private readonly sql: Sql,
    private readonly needs: Needs,
  ) {}

  /** Returns its secret. */
  set(agent: string, url: string, grant: string | undefined): string {
    this.needs.outbound.check(url)
    const secret = SECRET_PREFIX + crypto.getRandomValues(new Uint8Array(32)).toBase64()
    this.sql.replace('webhooks', { agent, url, secret, grant_id: grant })
    this.wake(agent)
    return secret
  }

  remove(agent: string): boolean {
    this.needs.announce('agents')
    return this.sql.writes('DELETE FROM webhooks WHERE agent = ?', agent)
  }

  /** Describes an agent's webhook by its host alone, since the rest of a URL is often a secret. */
  /** By agent. */
  all(): Map<string, Agent['webhook']> {
    const rows = this.sql.all<Row>('SELECT * FROM webhooks')
    return new Map(
      rows.map(({ agent, url, error }) => [agent, { host: new URL(url).host, error: error ?? undefined }]),
    )
  }

  wake(agent: string): void {
    const update = 'UPDATE webhooks SET event = ?, due = ?, attempts = 0 WHERE agent = ?'
    if (this.sql.writes(update, crypto.randomUUID(), Date.now(), agent))
      this.needs.scheduler.schedule('webhooks', 0)
  }

  /** Returns the delay until the next call is due. */
  async deliverDue(): Promise<number | undefined> {
    const due = this.sql.all<Row>('SELECT * FROM webhooks WHERE due <= ?', Date.now())
    await Promise.all(due.map((row) => this.deliver(row)))
    const next = this.sql.value<number | null>('SELECT min(due) FROM webhooks')
    return next === null ? undefined : next - Date.now()
  }

  private async deliver(row: Row): Promise<void> {
    const { agent, event, attempts, grant_id: grant } = row
    const { grants, queue, info } = this.needs
    const state = await grants.stateOf(grant ?? undefined)
    if (state === 'ended') return void this.remove(agent)
    const queued = state === 'active' ? queue.waiting(agent).length : 0
    const payload = { type: 'inbox', board: info.summary().id, agent, queued }
    const error = queued > 0 ? await this.post(row, JSON.stringify(payload)) : undefined
    const retry = error ? RETRIES[attempts] : undefined
    // If another message has come meanwhile, the row has a new event and stays due.
    this.sql.exec(
      'UPDATE webhooks SET due = ?, attempts = attempts + 1, error = ? WHERE agent = ? AND event = ?',
      ...[retry === undefined ? null : Date.now() + retry * 1000, error, agent, event],
    )
    if ((error ?? null) !== row.error) this.needs.announce('agents')
  }

  /** Returns why it failed, if it did. */
  private async post({ url, secret, event }: Row, body: string): Promise<string | undefined> {
    const timestamp = String(Math.floor(Date.now() / 1000))
    const headers = {
      'content-type': 'application/json',
      'webhook-id': event,
      'webhook-timestamp': timestamp,
      'webhook-signature': await signatureOf(secret, `${event}.${timestamp}.${body}`),
    }
    try {
      const { status } = await this.needs.outbound.fetch(url, { method: 'POST', headers, body })
      return status >= 200 && status < 300 ? undefined : `It answered ${status}.`
    } catch (error) {
      if (error instanceof Problem) return error.message
      throw error
    }
  }
}
