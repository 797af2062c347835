import type { Tool } from '@modelcontextprotocol/client'
import type { JsonSchema } from '../../protocol/json-schema.ts'
import { fieldsOf, tableOf } from './fields.ts'

function rowOf({ name, description = '', inputSchema }: Tool): string[] {
  const input = inputSchema as JsonSchema
  const actions = input.properties?.action?.enum?.map((action) => `\`${action}\``).join(', ')
  const fields = fieldsOf(input, ['board', 'key', 'action'])
  return [`\`${name}\``, description, actions ? `\`action\` (${actions}), ${fields}` : fields]
}

/** The generated part of docs/mcp.md. */
export const mcpReference = (tools: Tool[]): string =>
  ['## Tools', tableOf(['Tool', 'Purpose', 'Fields (bold if required)'], tools.map(rowOf))].join('\n\n')
