import type { JsonSchema } from '../../protocol/json-schema.ts'

/** A longer list of choices would crowd the table. OpenAPI has them all. */
const MOST_CHOICES = 14

const cell = (text: string): string => text.replaceAll('|', '\\|')

function typeOf({ type = 'any', enum: choices, items }: JsonSchema): string {
  if (choices && choices.length <= MOST_CHOICES) return choices.map((choice) => `\`${choice}\``).join(', ')
  return items ? `${typeOf({ type: items.type })} list` : type
}

function rowsOf({ properties = {}, required = [] }: JsonSchema, prefix = ''): string[][] {
  return Object.entries(properties).flatMap(([name, field]) => [
    [
      `\`${prefix}${name}\``,
      typeOf(field) + (required.includes(name) ? ', required' : ''),
      field.description ?? '',
    ],
    ...rowsOf(field.items ?? field, `${prefix}${name}${field.items ? '[]' : ''}.`),
  ])
}

export const tableOf = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '-'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n')

/** An input's fields, nested ones too, as a Markdown table. Empty if it has none. */
export function fieldTableOf(schema: JsonSchema): string {
  const rows = rowsOf(schema)
  return rows.length > 0 ? tableOf(['Field', 'Type', 'Meaning'], rows) : ''
}

/** A reply in one line: `{id, shapes: [{id, text?}]}`. */
export function outlineOf({ properties, required = [], items }: JsonSchema): string {
  if (items) return `[${outlineOf(items)}]`
  const fields = Object.entries(properties ?? {}).map(([name, field]) =>
    [name + (required.includes(name) ? '' : '?'), outlineOf(field)].filter(Boolean).join(': '),
  )
  return properties ? `{${fields.join(', ')}}` : ''
}
