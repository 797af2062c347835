import type { Announce } from '../../core/announcer.ts'

export interface ToolServer {
  name: string
  url: string
  token?: string
  tools: string[]
}

type Row = { name: string; url: string; token: string | null; tools: string }

/** The outside MCP servers that a board's fairies may use. */
export class ToolServers {
  constructor(
    private readonly sql: SqlStorage,
    private readonly announce: Announce,
  ) {}

  all(): ToolServer[] {
    return Array.from(this.sql.exec<Row>('SELECT * FROM tool_servers ORDER BY name'), (row) => ({
      ...row,
      token: row.token ?? undefined,
      tools: JSON.parse(row.tools) as string[],
    }))
  }

  put({ name, url, token, tools }: ToolServer): void {
    this.sql.exec(
      'INSERT OR REPLACE INTO tool_servers (name, url, token, tools) VALUES (?, ?, ?, ?)',
      name,
      url,
      token ?? null,
      JSON.stringify(tools),
    )
    this.announce('fairies')
  }

  /** Says whether there was one. */
  remove(name: string): boolean {
    this.announce('fairies')
    return this.sql.exec('DELETE FROM tool_servers WHERE name = ?', name).rowsWritten > 0
  }
}
