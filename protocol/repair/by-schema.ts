import type { Report } from '../contract.ts'
import { isRecord, type JsonSchema } from '../json-schema.ts'
import { clip, quote } from '../wording.ts'
import { FIELD_SYNONYMS } from './synonyms.ts'
import { meaningOf } from './words.ts'

/**
 * Mends the small mistakes that a schema makes plain, and reports each. What it cannot mend it leaves
 * as it is, for validation to refuse. It goes no deeper than the schema does.
 */
export function repairBySchema(schema: JsonSchema, value: unknown, path: string, report: Report): unknown {
  if (typeof value === 'string' && (schema.type === 'object' || schema.type === 'array')) {
    const parsed = parseStructure(value)
    if (parsed) report(path, 'JSON text → its value')
    value = parsed ?? value
  }
  if (schema.type === 'object') return isRecord(value) ? repairObject(schema, value, path, report) : value
  if (schema.type === 'array') return repairArray(schema, value, path, report)
  const repaired = repairScalar(schema, value)
  if (repaired !== value) {
    const [before, after] = schema.enum
      ? [value, repaired]
      : [JSON.stringify(value), JSON.stringify(repaired)]
    report(path, `${clip(String(before), 40)} → ${String(after)}`)
  }
  return repaired
}

function parseStructure(text: string): object | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as object) : undefined
  } catch {
    return undefined
  }
}

function repairObject(
  { properties, required = [] }: JsonSchema,
  value: Record<string, unknown>,
  path: string,
  report: Report,
): Record<string, unknown> {
  if (!properties) return value
  const fields = new Map<string, unknown>()
  for (const [given, item] of Object.entries(value)) {
    const name = Object.hasOwn(properties, given)
      ? given
      : [given.toLowerCase(), ...(FIELD_SYNONYMS.get(given.toLowerCase()) ?? [])].find(
          (meant) => Object.hasOwn(properties, meant) && !Object.hasOwn(value, meant) && !fields.has(meant),
        )
    if (!name) {
      fields.set(given, item)
      continue
    }
    const at = path ? `${path}.${name}` : name
    if (name !== given) report(at, `${quote(given)} → "${name}"`)
    if (isBlank(properties[name]!, item) && !required.includes(name)) {
      if (item !== undefined) report(at, `${JSON.stringify(item)} → left out`)
    } else {
      fields.set(name, repairBySchema(properties[name]!, item, at, report))
    }
  }
  return Object.fromEntries(fields)
}

const takesEmpty = (schema: JsonSchema): boolean =>
  schema.anyOf?.some(takesEmpty) ?? (schema.type === 'string' && !schema.enum && !schema.minLength)

/** Models fill the fields that they do not need with null or "", which few fields take as a value. */
const isBlank = (schema: JsonSchema, value: unknown): boolean =>
  value === null || value === undefined || (value === '' && !takesEmpty(schema))

function repairArray(schema: JsonSchema, value: unknown, path: string, report: Report): unknown {
  if (!Array.isArray(value)) {
    const isItem = schema.items?.type === 'object' ? isRecord(value) : typeof value === 'string'
    if (!isItem) return value
    report(path, 'one item → a list of one')
  }
  const items: unknown[] = Array.isArray(value) ? value : [value]
  return items.map((item, i) => repairBySchema(schema.items ?? {}, item, `${path}[${i}]`, report))
}

function repairScalar(schema: JsonSchema, value: unknown): unknown {
  if (typeof value === 'object') return value
  if (schema.enum) return meaningOf(String(value), schema.enum) ?? value
  if (schema.type === 'string') return typeof value === 'number' ? String(value) : value
  if (typeof value !== 'string') return value
  if (schema.type === 'boolean') return value === 'true' ? true : value === 'false' ? false : value
  if (schema.type !== 'number' && schema.type !== 'integer') return value
  return /^\s*[-+]?\d+(\.\d+)?\s*(px)?\s*$/.test(value) ? parseFloat(value) : value
}
