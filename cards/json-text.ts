import { type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { isRecord, isWithinDepth } from '../protocol/json-schema.ts'
import { LIMITS } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'

const tooDeep = (): Problem => new Problem('too_large', `a spec nests ${LIMITS.specDepth} deep at most.`)

/** A spec's JSON. A fault names its line and column. */
export function parseSpec(text: string): Record<string, unknown> {
  let spec: unknown
  try {
    spec = JSON.parse(text)
  } catch {
    const errors: ParseError[] = []
    try {
      parseTree(text, errors, { disallowComments: true })
    } catch {
      throw tooDeep()
    }
    const before = text.slice(0, errors[0]?.offset).split('\n')
    const cause = errors[0]
      ? printParseErrorCode(errors[0].error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'invalid'
    throw new Problem(
      'bad_input',
      `line ${before.length}, column ${before.at(-1)!.length + 1}: not valid JSON (${cause}).`,
    )
  }
  if (!isRecord(spec)) throw new Problem('bad_input', 'a spec is a JSON object.')
  if (!isWithinDepth(spec, LIMITS.specDepth)) throw tooDeep()
  return spec
}
