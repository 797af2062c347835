import { setTimeout as sleep } from 'node:timers/promises'
import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import { z } from 'zod'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Client } from '../../protocol/client.ts'
import { quote } from '../../protocol/wording.ts'
import { connect, type Connection, reconnected } from '../connection.ts'
import { createRelay, type Relay } from '../mcp/relay.ts'
import type { Options } from '../options.ts'
import { takeMessages } from '../wake/take-messages.ts'

/** The type of our entries and messages in Pi's session file. */
export const OURS = 'drawroom'

const WAIT = 25
const RETRY = 3000

const keptSchema = z.object({ id: z.string() })

export interface OpenBoard {
  id: string
  title: string
  url: string
}

/** Connects one Pi session to Drawroom: it remembers the session's board, and listens for messages from it. */
export class Session {
  readonly options: Options
  readonly relay: Relay
  board: OpenBoard | undefined
  private listening = new AbortController()
  private readonly pi: ExtensionAPI
  private readonly context: ExtensionContext

  constructor(pi: ExtensionAPI, context: ExtensionContext) {
    this.pi = pi
    this.context = context
    const { DRAWROOM_URL, DRAWROOM_TOKEN: token, DRAWROOM_AGENT, DRAWROOM_PROJECT: project } = process.env
    // Keep an invalid URL, so that it fails instead of falling back to the project's own server.
    const url = URL.parse(DRAWROOM_URL ?? '')?.origin ?? (DRAWROOM_URL || undefined)
    this.options = { url, token, project, agent: DRAWROOM_AGENT || 'Pi', cwd: context.cwd, isAgent: true }
    this.relay = createRelay(this.options, () => {})
  }

  /** Starts the project's server if need be. */
  readonly call: Client = async (name, input) => (await connect(this.options)).call(name, input)

  /** Goes back to the board that this branch of the session was last on. With none, nothing is started. */
  async resume(): Promise<void> {
    this.close()
    const entry = this.context.sessionManager
      .getBranch()
      .findLast((each) => each.type === 'custom' && each.customType === OURS)
    const id = keptSchema.safeParse(entry?.type === 'custom' && entry.data).data?.id
    if (id) await this.enter(id)
  }

  async open(reference: string): Promise<OpenBoard> {
    if (this.board && [this.board.id, this.board.title].includes(reference)) return this.board
    const board = await this.enter(reference)
    this.pi.appendEntry(OURS, { id: board.id })
    return board
  }

  close(): void {
    this.listening.abort()
    this.board = undefined
  }

  private async enter(reference: string): Promise<OpenBoard> {
    const connection = await connect(this.options)
    const { id, title, url } = await connection.call('getBoard', { board: reference })
    this.close()
    this.board = { id, title, url }
    this.context.ui.setStatus(OURS, `Board ${quote(title, 40)}`)
    this.listening = new AbortController()
    // With no UI, Pi ends after its prompt.
    if (this.context.hasUI) void this.listen(connection, id, this.listening.signal)
    return this.board
  }

  private async listen(connection: Connection, board: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        const { text, isEnded } = await takeMessages(await reconnected(connection, signal), board, WAIT)
        if (text && !signal.aborted)
          this.pi.sendMessage(
            { customType: OURS, content: text, display: true },
            { triggerTurn: true, deliverAs: 'steer' },
          )
        if (isEnded) return this.leave()
      } catch (error) {
        if (isNoSuchBoard(error)) return this.leave()
        await sleep(RETRY, undefined, { signal }).catch(() => {})
      }
    }
  }

  private leave(): void {
    this.close()
    this.pi.appendEntry(OURS, {})
    this.context.ui.setStatus(OURS, undefined)
  }
}
