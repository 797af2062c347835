import { Store } from '../../core/store.ts'

export interface ToolServer {
  name: string
  url: string
  token?: string
  tools: string[]
}

type Row = { name: string; url: string; token: string | null; tools: string }

/** The outside MCP servers that a board's fairies may use. */
export class ToolServers extends Store {
  all(): ToolServer[] {
    return this.sql.all<Row>('SELECT * FROM tool_servers ORDER BY name').map((row) => ({
      ...row,
      token: row.token ?? undefined,
      tools: JSON.parse(row.tools) as string[],
    }))
  }

  put({ name, url, token, tools }: ToolServer): void {
    this.sql.replace('tool_servers', { name, url, token, tools: JSON.stringify(tools) })
    this.announce('fairies')
  }

  /** Returns whether there was one. */
  remove(name: string): boolean {
    this.announce('fairies')
    return this.sql.writes('DELETE FROM tool_servers WHERE name = ?', name)
  }
}
