import type { Mode } from './config.ts'

export interface ConnectLine {
  host: string
  where: string
  line: string
}

/** How each agent is connected to a server: a command to run, or a file's content. A hosted server then asks for consent. */
export function connectLines(origin: string, mode: Mode = 'local'): ConnectLine[] {
  const urlFor = (agent: string): string => `${origin}/mcp${mode === 'local' ? `?agent=${agent}` : ''}`
  const other =
    mode === 'local'
      ? 'Give this URL to any MCP client'
      : 'Add this as a connector in claude.ai, ChatGPT or any MCP client'
  return [
    {
      host: 'Claude Code',
      where: 'Run this in a terminal',
      line: `claude mcp add --transport http drawroom "${urlFor('Claude')}"`,
    },
    {
      host: 'Codex',
      where: 'Run this in a terminal',
      line: `codex mcp add drawroom --url "${urlFor('Codex')}"`,
    },
    {
      host: 'Cursor',
      where: 'Save this as .cursor/mcp.json',
      line: `{ "mcpServers": { "drawroom": { "url": "${urlFor('Cursor')}" } } }`,
    },
    { host: 'Other', where: other, line: `${origin}/mcp` },
  ]
}
