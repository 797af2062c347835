import { getNodeValue } from 'jsonc-parser'
import { isRecord, isWithinDepth } from '../protocol/json-schema.ts'
import { LIMITS } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'
import { jsonTreeOf } from './json-tree.ts'

/** A code fence, which models often add. The first newline is kept, so that line numbers stay right. */
const FENCED = /^```\w*(\n[^]*)```\s*$/

export function parseSpec(text: string): Record<string, unknown> {
  const spec: unknown = getNodeValue(jsonTreeOf(text.replace(FENCED, '$1')))
  if (!isRecord(spec)) throw new Problem('bad_input', 'a spec is a JSON object.')
  if (!isWithinDepth(spec, LIMITS.specDepth))
    throw new Problem('too_large', `a spec nests ${LIMITS.specDepth} deep at most.`)
  // The parser's objects have no prototype, which the libraries expect.
  return structuredClone(spec)
}
