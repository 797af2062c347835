import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { LIMITS } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'
import { quote } from '../protocol/wording.ts'

/** JSON with the place of each value. Comments and trailing commas are let through. */
export function jsonTreeOf(text: string): Node {
  const errors: ParseError[] = []
  let tree: Node | undefined
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true })
  } catch (error) {
    if (error instanceof RangeError)
      throw new Problem('too_large', `JSON nests ${LIMITS.specDepth} deep at most.`)
    throw error
  }
  const [first] = errors
  if (!first) return tree!
  const lines = text.slice(0, first.offset).split('\n')
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
  const found = text.slice(first.offset, first.offset + first.length)
  throw new Problem(
    'bad_input',
    `line ${lines.length}, column ${lines.at(-1)!.length + 1}: not valid JSON: ${cause} at ${found ? quote(found, 40) : 'the end'}.`,
  )
}
