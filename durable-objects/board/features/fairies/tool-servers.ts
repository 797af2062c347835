import { LIMITS } from '../../../../protocol/limits.ts'
import type { Attempt, Registration, Tokens } from '../../../outbound/oauth-client.ts'
import { Store } from '../../core/store.ts'

export interface ToolServer {
  name: string
  url: string
  token?: string
  /** Set if it uses OAuth. Its token then changes, and a fairy asks the board for it. */
  signInId?: string
  tools: string[]
}

/** With no `tokens`, the sign-in has ended. */
export interface OAuthSession {
  id: string
  registration: Registration
  tokens?: Tokens
}

/** A server that is added once its owner has signed in. */
export interface PendingServer {
  name: string
  url: string
  wanted?: string[]
  attempt: Attempt
}

type Row = { name: string; url: string; token: string | null; tools: string; signInId: string | null }

/** The outside MCP servers that a board's fairies may use. */
export class ToolServers extends Store {
  /** Refreshes that are under way, by session. A refresh token may work only once, so fairies share one. */
  readonly refreshing = new Map<string, Promise<Tokens | undefined>>()

  all(): ToolServer[] {
    return this.sql
      .all<Row>("SELECT name, url, token, tools, oauth ->> 'id' AS signInId FROM tool_servers ORDER BY name")
      .map((row) => ({
        ...row,
        token: row.token ?? undefined,
        signInId: row.signInId ?? undefined,
        tools: JSON.parse(row.tools) as string[],
      }))
  }

  put({ name, url, token, tools }: ToolServer, session?: OAuthSession): void {
    this.sql.replace('tool_servers', {
      name,
      url,
      token,
      tools: JSON.stringify(tools),
      oauth: JSON.stringify(session),
    })
    this.announce('fairies')
  }

  /** Returns whether there was one. */
  remove(name: string): boolean {
    this.announce('fairies')
    return this.sql.writes('DELETE FROM tool_servers WHERE name = ?', name)
  }

  session(id: string): OAuthSession | undefined {
    const [json] = this.sql.values<string>("SELECT oauth FROM tool_servers WHERE oauth ->> 'id' = ?", id)
    return json ? (JSON.parse(json) as OAuthSession) : undefined
  }

  /** Does nothing if the server has been removed or replaced meanwhile. */
  updateSession(session: OAuthSession): void {
    this.sql.exec(
      "UPDATE tool_servers SET oauth = ? WHERE oauth ->> 'id' = ?",
      JSON.stringify(session),
      session.id,
    )
    if (!session.tokens) this.announce('fairies')
  }

  addPending(state: string, server: PendingServer): void {
    this.sql.exec('DELETE FROM tool_server_sign_ins WHERE expires_at <= ?', Date.now())
    this.sql.insert('tool_server_sign_ins', {
      state,
      sign_in: JSON.stringify(server),
      expires_at: Date.now() + LIMITS.signInMinutes * 60_000,
    })
  }

  /** A state works once. */
  takePending(state: string): PendingServer | undefined {
    const [json] = this.sql.values<string>(
      'DELETE FROM tool_server_sign_ins WHERE state = ? AND expires_at > ? RETURNING sign_in',
      state,
      Date.now(),
    )
    return json ? (JSON.parse(json) as PendingServer) : undefined
  }
}
