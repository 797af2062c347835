import { Option } from 'commander'
import { type JsonSchema, jsonSchemaOf } from '../protocol/json-schema.ts'
import { OPERATIONS, type OperationName } from '../protocol/operations.ts'

const fieldsOf = (name: OperationName): [string, JsonSchema][] =>
  Object.entries(jsonSchemaOf(OPERATIONS[name].input).properties ?? {})

/** The contracts leave these unexplained, to save a model's tokens. */
const MEANINGS: Record<string, string> = {
  page: "A page's name or id",
  cursor: 'Where to go on, as an earlier reply gave it',
}

const VALUES: Record<string, string> = { boolean: '', integer: ' <n>', number: ' <n>', array: ' <id>' }

/**
 * A flag for each field of an operation that is not a structure. Values go to the server as they were
 * typed, and it repairs or refuses them as it does any caller's.
 */
export function optionsOf(name: OperationName, without: string[] = []): Option[] {
  return fieldsOf(name).flatMap(([field, { type = '', items, description, enum: choices }]) => {
    if (without.includes(field) || type === 'object' || items?.type === 'object') return []
    const help = [
      description ?? MEANINGS[field],
      choices && `One of ${choices.join(', ')}`,
      items && 'Repeat it for more',
    ]
    const option = new Option(`--${field}${VALUES[type] ?? ' <text>'}`, help.filter(Boolean).join('. '))
    if (items) return option.argParser((value, earlier: string[] = []) => [...earlier, value])
    // Convert numbers, or the server would report a repair for each.
    return VALUES[type]
      ? option.argParser((value) => (/^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value))
      : option
  })
}

export const fieldsGiven = (name: OperationName, options: object): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(options).filter(([option]) => fieldsOf(name).some(([field]) => field === option)),
  )
