import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import { z } from 'zod'
import type { Client } from '../../protocol/client.ts'
import { quote } from '../../protocol/wording.ts'
import { connect, type Connection } from '../connection.ts'
import { createRelay, type Relay } from '../mcp/relay.ts'
import type { Options } from '../options.ts'
import { passOnMessages } from '../wake/pass-on-messages.ts'

/** The type of our entries and messages in Pi's session file. */
export const OURS = 'drawroom'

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
    await passOnMessages(connection, board, signal, (content) =>
      this.pi.sendMessage(
        { customType: OURS, content, display: true },
        { triggerTurn: true, deliverAs: 'steer' },
      ),
    )
    if (!signal.aborted) this.leave()
  }

  private leave(): void {
    this.close()
    this.pi.appendEntry(OURS, {})
    this.context.ui.setStatus(OURS, undefined)
  }
}
