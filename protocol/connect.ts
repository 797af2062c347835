/** How each coding agent is connected to a server: a command to run, or a file's content. */
export const connectLines = (origin: string): { host: string; where: string; line: string }[] => [
  {
    host: 'Claude Code',
    where: 'Run this in a terminal',
    line: `claude mcp add --transport http drawroom "${origin}/mcp?agent=Claude"`,
  },
  {
    host: 'Codex',
    where: 'Run this in a terminal',
    line: `codex mcp add drawroom --url "${origin}/mcp?agent=Codex"`,
  },
  {
    host: 'Cursor',
    where: 'Save this as .cursor/mcp.json',
    line: `{ "mcpServers": { "drawroom": { "url": "${origin}/mcp?agent=Cursor" } } }`,
  },
  { host: 'Other', where: 'Give this URL to any MCP client', line: `${origin}/mcp` },
]
