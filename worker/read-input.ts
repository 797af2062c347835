import type { Context, MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import type { Contract } from '../protocol/contract.ts'
import { isRecord, jsonSchemaOf } from '../protocol/json-schema.ts'
import { megabytes } from '../protocol/limits.ts'
import { shapeRef } from '../protocol/operations/draw.ts'
import { Problem } from '../protocol/problem.ts'
import { problemResponse } from './errors.ts'

/** Whatever the Content-Type says, since curl's default says a form. No body is an empty object. */
export async function jsonBodyOf({ req }: Context): Promise<Record<string, unknown>> {
  const bytes = await req.arrayBuffer()
  let body: unknown
  try {
    body = JSON.parse(
      new TextDecoder('utf-8', { fatal: true, ignoreBOM: false }).decode(bytes).trim() || '{}',
    )
  } catch (error) {
    const cause =
      error instanceof SyntaxError
        ? `${error.message}. Was it cut short?`
        : 'it is not UTF-8 text. Save it as UTF-8.'
    throw new Problem('bad_json', `The body is not valid JSON: ${cause} Nothing was changed.`)
  }
  if (!isRecord(body)) throw new Problem('bad_input', 'The body must be a JSON object.')
  return body
}

/** A list may be given by repeating its name, or with commas. `agent` names the caller, and is not an input. */
export function queryOf({ req }: Context, contract: Contract): Record<string, unknown> {
  const { properties = {} } = jsonSchemaOf(contract.input)
  const valueOf = (name: string, values: string[] = []): unknown => {
    const { type } = properties[name] ?? {}
    const last = values.at(-1) ?? ''
    // A query has only text, so reading a number or a switch from it is no repair.
    if (type === 'boolean' && /^(true|false)$/.test(last)) return last === 'true'
    if ((type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(last)) return Number(last)
    if (type !== 'array') return last
    // The board splits a value that could be one id, since it alone knows whether that is one.
    return (values.length > 1 || shapeRef.safeParse(last).success ? values : last.split(',')).filter(Boolean)
  }
  return Object.fromEntries(
    Object.entries(req.queries()).flatMap(([name, values]) =>
      name === 'agent' ? [] : [[name, valueOf(name, values)]],
    ),
  )
}

export const bodyLimitOf = (maxSize: number): MiddlewareHandler =>
  bodyLimit({
    maxSize,
    onError: () =>
      problemResponse(new Problem('too_large', `This request's body is ${megabytes(maxSize)} at most.`)),
  })
