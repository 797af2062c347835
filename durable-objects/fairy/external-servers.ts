import type { CallToolResult } from '@modelcontextprotocol/server'
import type { Agent } from 'agents'
import { fingerprint } from '../../protocol/fingerprint.ts'
import type { JsonSchema } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem, settle } from '../../protocol/problem.ts'
import { clip } from '../../protocol/wording.ts'
import type { ToolServer } from '../board/features/fairies/tool-servers.ts'
import type { Outbound } from '../outbound/guard.ts'
import { fetchFrom, type TokenSource } from '../outbound/streaming.ts'
import type { Toolkit, Tool, ToolReply } from './toolkit.ts'
import { appOf, drawApp, SHOWS_APPS } from './external-apps.ts'
import { asData } from './prompt.ts'

type Client = Agent['mcp']
type Address = Omit<ToolServer, 'tools'>

/** `app` is the URI of the MCP App that shows its result. */
type ExternalTool = Required<Tool> & { app?: string }

interface Connection {
  id: string
  /** Every token that it has used, to be taken out of what the server says. */
  tokens: Set<string>
  tools: ExternalTool[]
}

/** Asks the board for the current token of an OAuth sign-in. */
type AskForToken = (input: { signInId: string; rejected?: string }) => Promise<{ token: string }>

const DESCRIPTION_LENGTH = 1000

/** Providers take 64 letters, digits, hyphens and underscores. */
function nameOf(server: string, tool: string): string {
  const name = `${server}_${tool}`
  return /^[\w-]{1,64}$/.test(name)
    ? name
    : `${name.replace(/[^\w-]/g, '_').slice(0, 44)}_${fingerprint(tool)}`
}

/** Explains a failed connection. The server's own message is left out, since it may repeat its token or URL. */
function refusalFor(statuses: number[]): Problem {
  if (statuses.includes(401) || statuses.includes(403))
    return new Problem('bad_input', 'it wants another token.', 'token')
  if (statuses.some((status) => status >= 300 && status < 400))
    return new Problem('bad_input', 'it redirects. Give the address that it leads to.', 'url')
  return new Problem(
    'bad_input',
    `it did not answer as an MCP server${statuses[0] ? ` (${statuses[0]})` : ''}.`,
    'url',
  )
}

function textOf({ content = [], structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text
    if (part.type === 'resource_link') return part.uri
    return part.type === 'resource' && 'text' in part.resource ? part.resource.text : `[${part.type}]`
  })
  return parts.join('\n') || JSON.stringify(structuredContent ?? null)
}

/** A fairy's connections to external MCP servers. They stay open until its work ends. */
export class ExternalServers {
  /** Keyed by the server's whole configuration, so that a changed one reconnects. Undefined means that it failed. */
  private readonly connections = new Map<string, Connection | undefined>()

  constructor(
    private readonly client: Client,
    private readonly outbound: Outbound,
    private readonly askForToken: AskForToken,
  ) {}

  async probe(server: Address): Promise<string[]> {
    const { id, tools } = await this.connect(server)
    await this.client.removeServer(id)
    return tools.map(({ outside }) => outside.tool)
  }

  /** Adds these servers' tools to a toolkit. Calls `onFailure` once for each server that cannot be reached. */
  async extend(
    toolkit: Toolkit,
    servers: ToolServer[],
    onFailure: (text: string) => Promise<unknown>,
  ): Promise<Toolkit> {
    const usable = await Promise.all(
      servers.map(async (server) => {
        const key = JSON.stringify(server)
        if (!this.connections.has(key)) {
          const outcome = await settle(() => this.connect(server))
          this.connections.set(key, 'value' in outcome ? outcome.value : undefined)
          if ('problem' in outcome)
            await onFailure(
              `I have to do without the outside server ${server.name}: ${outcome.problem.detail.replace(/^(url|token): /, '')}`,
            )
        }
        const connection = this.connections.get(key)
        return (
          connection?.tools.flatMap((tool) =>
            server.tools.includes(tool.outside.tool) ? { connection, tool } : [],
          ) ?? []
        )
      }),
    ).then((all) => all.flat())
    return {
      ...toolkit,
      tools: [...toolkit.tools, ...usable.map(({ tool }) => tool)],
      use: (name, input, key) => {
        const found = usable.find(({ tool }) => tool.name === name)
        return found ? this.call(toolkit, found, input, key!) : toolkit.use(name, input, key)
      },
    }
  }

  /** Closes all connections, including any that a crash left in storage. */
  async close(): Promise<void> {
    this.connections.clear()
    await Promise.all(this.client.listServers().map(({ id }) => this.client.removeServer(id)))
  }

  private async connect({ name, url, token, signInId }: Address): Promise<Connection> {
    const { client } = this
    this.outbound.check(url)
    const id = crypto.randomUUID()
    const statuses: number[] = []
    const tokens = new Set<string>()
    let tokenFault: unknown
    const tokenFor: TokenSource = async (rejected) => {
      try {
        const current = signInId ? (await this.askForToken({ signInId, rejected })).token : token
        if (current) tokens.add(current)
        return current
      } catch (error) {
        // The client would hide the cause.
        throw (tokenFault = error)
      }
    }
    // The client stores its options, so the token is in `fetch` and not among them.
    const fetch = fetchFrom(new URL(url).origin, tokenFor, (status) => statuses.push(status))
    const open = async (): Promise<boolean> => {
      await client.registerServer(id, {
        name,
        url,
        client: { capabilities: SHOWS_APPS },
        transport: { type: 'auto', fetch },
      })
      return (
        (await client.connectToServer(id)).state === 'connected' &&
        !!(await client.discoverIfConnected(id))?.success
      )
    }
    const late = Promise.withResolvers<false>()
    const timer = setTimeout(() => late.resolve(false), LIMITS.outboundSeconds * 1000)
    const isOpen = await Promise.race([open().catch(() => false), late.promise])
    clearTimeout(timer)
    if (!isOpen) {
      await client.removeServer(id)
      throw tokenFault ?? refusalFor(statuses)
    }
    const tools = client.listTools({ serverId: id }).flatMap((tool) => {
      const { app, isForModel } = appOf(tool._meta)
      if (!isForModel) return []
      return {
        name: nameOf(name, tool.name),
        description: clip(tool.description ?? tool.name, DESCRIPTION_LENGTH),
        schema: tool.inputSchema as JsonSchema,
        outside: { server: name, tool: tool.name },
        app,
      }
    })
    return { id, tokens, tools }
  }

  private async call(
    toolkit: Toolkit,
    {
      connection: { id: serverId, tokens },
      tool: { outside, app },
    }: { connection: Connection; tool: ExternalTool },
    input: Record<string, unknown>,
    key: string,
  ): Promise<ToolReply> {
    const redact = (text: string): string =>
      [...tokens].reduce((rest, token) => rest.replaceAll(token, '…'), text)
    const safe = (text: string): string => asData(clip(redact(text), LIMITS.serverResult))
    const options = { timeout: LIMITS.serverSeconds * 1000 }
    let result: CallToolResult
    try {
      result = (await this.client.callTool(
        { serverId, name: outside.tool, arguments: input },
        options,
      )) as CallToolResult
    } catch (error) {
      return { text: safe(`The call failed: ${messageOf(error)}`), isError: true }
    }
    const reply = { text: safe(textOf(result)), isError: result.isError === true }
    if (!app || reply.isError) return reply
    try {
      const resource = await this.client.readResource({ serverId, uri: app }, options)
      const { id, change } = await drawApp(toolkit, { tool: outside, input, result, resource, redact }, key)
      return { ...reply, change, text: `${reply.text}\nIts app is on the board, as the card ${id}.` }
    } catch (error) {
      return {
        ...reply,
        text: `${reply.text}\nIts app could not be put on the board: ${safe(messageOf(error))}`,
      }
    }
  }
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : '')
