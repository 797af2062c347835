import type { Guest } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { teamRequestText } from '../../../../protocol/message-text.ts'
import type { Input } from '../../../../protocol/operations.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import {
  type Message,
  type MessageKind,
  PEOPLE,
  type Status,
} from '../../../../protocol/operations/steering/messages.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Sql } from '../../../sql.ts'
import type { Announce } from '../../core/announcer.ts'
import { serialId } from '../../core/serial-ids.ts'
import type { Agents } from './agents.ts'
import type { Directors } from './directors.ts'
import type { Queue } from './queue.ts'

export interface Draft extends Pick<
  Message,
  'from' | 'fromKind' | 'to' | 'kind' | 'text' | 'words' | 'stop'
> {
  /** Of a `teamRequest`. */
  members?: string[]
  shapes?: ShapeLink[]
  replyTo?: number
  /** The task that it gives to its agent. */
  task?: string
  /** The guest whose words or doing it is. */
  guest?: Pick<Guest, 'link'>
  /** The member on whose authority it is sent. The board's own notices have none. */
  member: string | undefined
}

type Row = {
  n: number
  sender: string
  sender_kind: Message['fromKind']
  recipient: string | null
  kind: MessageKind | null
  text: string
  words: string | null
  members: string | null
  shapes: string
  stop: number
  reply_to: number | null
  link: string | null
  at: number
}

const BROADCAST = LIMITS.broadcastMinutes * 60_000
const IS_FOR_PEOPLE = `sender_kind = 'agent' AND coalesce(recipient, '${PEOPLE}') = '${PEOPLE}'
  AND NOT EXISTS (SELECT 1 FROM messages AS step WHERE step.n = messages.reply_to AND step.kind IN ('flowStep', 'comment'))`
const IS_FINISHED =
  "EXISTS (SELECT 1 FROM deliveries WHERE message = n AND outcome = 'done' AND taken IS NOT 0)"
/** A message to several agents has the first of these that any of its deliveries has. */
const PRECEDENCE: Status[] = ['delivered', 'done', 'queued', 'failed']

/** What has been said on a board, and to whom. */
export class Messages {
  constructor(
    private readonly sql: Sql,
    private readonly agents: Agents,
    private readonly directors: Directors,
    private readonly queue: Queue,
    private readonly announce: Announce,
  ) {}

  /** A message for all goes to each agent that is here or comes soon, but not to workers or to its sender. */
  send(draft: Draft): number {
    const { from, fromKind, to, kind, text, members, shapes = [], stop = false, replyTo, guest } = draft
    const { sql, queue } = this
    // Any editor may stop an agent, and an agent may answer one that asked it.
    const isAnswer = fromKind === 'agent' && this.wasAskedBy(to, from, replyTo)
    const member = stop || isAnswer ? undefined : draft.member
    if (to) this.directors.refuseUnlessDirector(member, to)
    queue.closeFailed()
    // Nothing may keep a person from stopping an agent, or from answering it.
    if (fromKind !== 'board' && !(stop && fromKind === 'person')) this.refuseIfFull(to)
    const now = Date.now()
    const n = sql.insertNumbered('messages', {
      sender: from,
      sender_kind: fromKind,
      recipient: to,
      text,
      shapes: JSON.stringify(shapes),
      stop,
      reply_to: replyTo,
      at: now,
      link: guest?.link,
      member,
      kind,
      words: draft.words,
      task: draft.task,
      members: JSON.stringify(members),
    })
    if (!to) for (const { name, under } of this.agents.present()) if (!under) this.catchUp(name)
    if (to && to !== PEOPLE) queue.add(n, to, null)
    sql.exec(
      'DELETE FROM messages WHERE n <= ? AND n NOT IN (SELECT message FROM deliveries WHERE outcome IS NULL)',
      n - LIMITS.keptMessages,
    )
    this.announce('messages', 'agents')
    return n
  }

  /** Sends an agent a notice from the board itself. One with a `kind` asks it to act, and one without only informs it. */
  notify(
    agent: string,
    notice: Pick<Draft, 'kind' | 'text' | 'words' | 'task' | 'stop' | 'shapes' | 'guest'> & {
      member?: string
    },
  ): number {
    return this.send({ member: undefined, ...notice, from: 'Drawroom', fromKind: 'board', to: agent })
  }

  /** Fails the open messages of a link's guests. One that was for all agents goes to none that comes later. */
  withdraw(link: string): void {
    const { sql } = this
    sql.exec(
      "UPDATE deliveries SET outcome = 'failed' WHERE outcome IS NULL AND message IN (SELECT n FROM messages WHERE link = ? AND NOT stop)",
      link,
    )
    sql.exec(
      'UPDATE messages SET recipient = ? WHERE link = ? AND recipient IS NULL AND NOT stop',
      PEOPLE,
      link,
    )
    this.announce('messages', 'agents')
  }

  /** An agent that has just come gets the recent messages to all, except those that another has finished. */
  welcome(agent: string): void {
    this.sql.exec(
      `DELETE FROM deliveries WHERE agent = ? AND outcome IS NULL AND attempts = 0 AND expires_at IS NOT NULL
       AND message IN (SELECT n FROM messages WHERE ${IS_FINISHED})`,
      agent,
    )
    this.catchUp(agent)
  }

  /** Queues for an agent the messages to all that are recent and unfinished. A stop is only for those who were there. */
  private catchUp(agent: string): void {
    const missed = this.sql.exec<{ n: number; at: number; member: string | null }>(
      `SELECT n, at, member FROM messages WHERE recipient IS NULL AND at > ?1 AND NOT stop AND NOT ${IS_FINISHED}
         AND NOT (sender_kind = 'agent' AND (sender = ?2 OR sender IN (SELECT name FROM agents WHERE under = ?2)))
         AND NOT EXISTS (SELECT 1 FROM deliveries WHERE message = n AND agent = ?2)`,
      Date.now() - BROADCAST,
      agent,
    )
    for (const { n, at, member } of missed.toArray())
      if (this.directors.mayDirect(member, agent)) this.queue.add(n, agent, at + BROADCAST)
    this.announce('messages')
  }

  /** Whether a person has written under this name. */
  isPerson(name: string): boolean {
    const query = "SELECT 1 FROM messages WHERE sender_kind = 'person' AND sender = ? COLLATE NOCASE LIMIT 1"
    return this.sql.has(query, name)
  }

  taskOf(n: number): string | undefined {
    return this.sql.values<string | null>('SELECT task FROM messages WHERE n = ?', n)[0] ?? undefined
  }

  /** The first answer to a message. */
  answerTo(n: number): Message | undefined {
    return this.select('reply_to = ? ORDER BY n LIMIT 1', n)[0]
  }

  get(n: number): Message | undefined {
    return this.select('n = ?', n)[0]
  }

  /** Newest first. */
  page(upTo: number, limit: number, { with: agent, to, kind }: Input<'listMessages'>): Message[] {
    const isOwn = (column: string): string =>
      `(${column} = ?3 OR substr(${column}, 1, length(?3) + 1) = ?3 || '/')`
    const isWith = `(sender_kind = 'agent' AND ${isOwn('sender')}) OR EXISTS (SELECT 1 FROM deliveries WHERE message = n AND ${isOwn('agent')})`
    const where = `n <= ?1 AND (?3 IS NULL OR ${isWith}) AND (?4 IS NULL OR kind = ?4) AND ${to ? IS_FOR_PEOPLE : 'TRUE'}`
    return this.select(`${where} ORDER BY n DESC LIMIT ?2`, upTo, limit, agent, kind)
  }

  private wasAskedBy(asker: string | undefined, agent: string, n: number | undefined): boolean {
    const query = `SELECT 1 FROM messages JOIN deliveries ON message = n
      WHERE n = ? AND sender_kind = 'agent' AND sender = ? AND agent = ?`
    return n !== undefined && this.sql.has(query, n, asker, agent)
  }

  private refuseIfFull(to: string | undefined): void {
    const recent = 'SELECT count(*) AS n FROM messages WHERE recipient IS NULL AND at > ?'
    const size = to ? this.queue.open(to).length : this.sql.value<number>(recent, Date.now() - BROADCAST)
    if (size < LIMITS.queuedMessages) return
    throw new Problem(
      'too_large',
      to
        ? `${size} messages wait for ${quote(to)}, which is the limit. Let it catch up, or end it.`
        : `A board takes ${size} messages to all agents in ${LIMITS.broadcastMinutes} minutes. Wait, or send it to one.`,
    )
  }

  private select(where: string, ...bindings: (number | string | undefined)[]): Message[] {
    const rows = this.sql.all<Row>(`SELECT * FROM messages WHERE ${where}`, ...bindings)
    return rows.map((row) => {
      const deliveries = this.queue.deliveriesOf(row.n).map(({ message: _message, ...delivery }) => delivery)
      const unsent =
        row.recipient || row.stop ? 'done' : Date.now() - row.at < BROADCAST ? 'queued' : 'failed'
      const team = row.members
        ? { request: row.text, members: JSON.parse(row.members) as string[] }
        : undefined
      return {
        id: serialId('m', row.n),
        from: row.sender,
        fromKind: row.sender_kind,
        to: row.recipient ?? undefined,
        kind: row.kind ?? undefined,
        text: team ? teamRequestText(team.request, team.members) : row.text,
        words: team?.request ?? row.words ?? undefined,
        team,
        shapes: JSON.parse(row.shapes) as ShapeLink[],
        at: new Date(row.at).toISOString(),
        stop: row.stop === 1 || undefined,
        guest: row.link !== null || undefined,
        replyTo: row.reply_to ? serialId('m', row.reply_to) : undefined,
        status: PRECEDENCE.find((status) => deliveries.some((each) => each.status === status)) ?? unsent,
        deliveries,
      }
    })
  }
}
