import type { JsonSchema } from '../../protocol/json-schema.ts'

const cell = (text: string): string => text.replaceAll('|', '\\|')

export const tableOf = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '-'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n')

/** The names of an input's fields, the required ones in bold. OpenAPI and `help` have their types and meanings. */
export const fieldsOf = ({ properties = {}, required = [] }: JsonSchema, leftOut: string[]): string =>
  Object.keys(properties)
    .filter((name) => !leftOut.includes(name))
    .map((name) => (required.includes(name) ? `**\`${name}\`**` : `\`${name}\``))
    .join(', ')
