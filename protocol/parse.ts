import type { z } from 'zod'
import type { Contract } from './contract.ts'
import { isRecord, type JsonSchema, jsonSchemaOf } from './json-schema.ts'
import { Problem } from './problem.ts'
import { repairBySchema } from './repair/by-schema.ts'
import { clip, didYouMean, quote, some } from './wording.ts'

const MOST_ISSUES = 5

/** Repairs an operation's input, then validates it. What cannot be repaired fails the whole call. */
export function parseInput<Input extends z.ZodObject>(
  contract: Pick<Contract<Input>, 'input' | 'mend'>,
  raw: Record<string, unknown>,
): { input: z.output<Input>; repairs: string[] } {
  const schema = jsonSchemaOf(contract.input)
  refuseLongLists(schema, raw)

  // The same repair of the same field is reported once, however many items needed it.
  const repairs = new Map<string, { line: string; more: number }>()
  const report = (field: string, repair: string): void => {
    const kind = `${field.replace(/\[\d+]/g, '')} ${repair}`
    const seen = repairs.get(kind)
    if (seen) seen.more++
    else repairs.set(kind, { line: `${field}: ${repair}`, more: 0 })
  }
  const repair = (value: Record<string, unknown>): Record<string, unknown> =>
    repairBySchema(schema, value, '', report) as Record<string, unknown>
  // Each kind of repair can bring to light a mistake of the other kind.
  const repaired = contract.mend ? repair(contract.mend(repair(raw), report)) : repair(raw)
  return {
    input: validate(contract.input, repaired),
    repairs: [...repairs.values()].map(({ line, more }) => (more ? `${line} (and ${more} more)` : line)),
  }
}

/** Spares the work of repairing and validating a list that is too long anyway. */
function refuseLongLists({ properties = {} }: JsonSchema, raw: Record<string, unknown>): void {
  for (const [name, { maxItems = Infinity }] of Object.entries(properties)) {
    const list = raw[name]
    if (Array.isArray(list) && list.length > maxItems) {
      throw new Problem(
        'too_large',
        `${list.length} items; the limit is ${maxItems}. Send several calls.`,
        name,
      )
    }
  }
}

/** Validates without repairs. The error names each field at fault and what it takes. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value, { reportInput: true })
  if (!error) return data
  const root = jsonSchemaOf(schema)
  const [first, ...others] = error.issues.slice(0, MOST_ISSUES).map((issue) => explain(issue, root))
  const rest = error.issues.length - MOST_ISSUES
  const lines = [
    first!.detail,
    ...others.map(({ field, detail }) => `${field}: ${detail}`),
    ...(rest > 0 ? [`And ${rest} more.`] : []),
  ]
  const isTooLong = error.issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number')
  throw new Problem(isTooLong ? 'too_large' : 'bad_input', lines.join('\n'), first!.field || undefined)
}

function explain(issue: z.core.$ZodIssue, root: JsonSchema): { field: string; detail: string } {
  const steps = issue.code === 'unrecognized_keys' ? [...issue.path, clip(issue.keys[0]!, 40)] : issue.path
  const field = steps.map((step, i) =>
    typeof step === 'number' ? `[${step}]` : `${i ? '.' : ''}${String(step)}`,
  )
  return { field: field.join(''), detail: describe(issue, root) }
}

function describe(issue: z.core.$ZodIssue, root: JsonSchema): string {
  const schema = issue.path.reduce<JsonSchema | undefined>(
    (parent, step) => (typeof step === 'number' ? parent?.items : parent?.properties?.[String(step)]),
    root,
  )
  const fields = Object.keys(schema?.properties ?? {})
  switch (issue.code) {
    case 'unrecognized_keys': {
      const others = issue.keys.slice(1).map((key) => quote(key, 40))
      const also = others.length > 0 ? ` (nor ${some(others, 5)})` : ''
      const choices = fields.length > 0 ? `The fields are: ${fields.join(', ')}.` : 'It takes no fields.'
      return `no such field${also}.${didYouMean(issue.keys[0]!, fields)} ${choices}`
    }
    case 'invalid_value':
      return `${issue.input === undefined ? 'missing' : `${show(issue.input)} is not known`}. Use one of: ${issue.values.join(', ')}.`
    case 'invalid_type': {
      const wanted =
        fields.length > 0 ? `an object with ${fields.join(', ')}` : (NOUNS[issue.expected] ?? issue.expected)
      return issue.input === undefined
        ? `missing. Give ${wanted}.`
        : `expected ${wanted}, not ${show(issue.input)}.`
    }
    case 'too_big':
      return `the limit is ${issue.maximum}${UNITS[issue.origin] ?? ''}.`
    case 'too_small':
      return issue.origin === 'string'
        ? 'must not be empty.'
        : `the least is ${issue.minimum}${UNITS[issue.origin] ?? ''}.`
    default:
      return `${issue.message}.`
  }
}

const UNITS: Record<string, string> = { string: ' characters', array: ' items' }
const NOUNS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  record: 'an object',
}

function show(value: unknown): string {
  if (typeof value === 'string') return quote(value, 40)
  return Array.isArray(value) ? 'a list' : isRecord(value) ? 'an object' : String(value)
}
