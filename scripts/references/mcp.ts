import type { Tool } from '@modelcontextprotocol/client'
import { isOperationName } from '../../protocol/operations.ts'
import type { JsonSchema } from '../../protocol/json-schema.ts'
import { fieldTableOf } from './fields.ts'

/** The generated part of docs/mcp.md. A tool that is one operation has its fields in the REST reference. */
export const mcpReference = (tools: Tool[]): string =>
  [
    '## Tools',
    ...tools.flatMap(({ name, description, inputSchema }) => [
      `### ${name}`,
      description,
      isOperationName(name)
        ? `It takes ${Object.keys(inputSchema.properties ?? {})
            .map((field) => `\`${field}\``)
            .join(', ')}. [The operation](rest.md#${name}) has the details.`
        : fieldTableOf(inputSchema as JsonSchema),
    ]),
  ].join('\n\n')
