import { expressionInterpreter } from 'vega-interpreter'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { checkFormat, type Meter, within } from './meter.ts'
import { propertiesOf, recordIn } from './spec.ts'

type Call = (...args: unknown[]) => unknown
type Context = { functions: Record<string, Call> }
type Compiler = (context: Context, expression: unknown) => Call

const PATTERN_LENGTH = 60
/** An expression's syntax tree has about this many properties to a node. */
const PROPERTIES = 4

/** Nothing can interrupt a regular expression, so only those that cannot backtrack far are run. */
function plainPattern(pattern: unknown, flags?: unknown): RegExp {
  const source = pattern instanceof RegExp ? pattern.source : String(pattern)
  const bare = source.replace(/\\.|\[(\\.|[^\]\\])*\]/g, 'x').replace(/\(\?/g, '(')
  if (
    source.length > PATTERN_LENGTH ||
    /\)[*+{]/.test(bare) ||
    bare.split(/[*+{]/).length > 2 ||
    bare.split(/[?(]/).length > 5
  )
    throw new Problem(
      'too_large',
      `the pattern ${quote(source, 40)} could run for too long. A pattern has ${PATTERN_LENGTH} characters at most, four ? or groups, and one *, + or {}, which is not after a group.`,
    )
  return new RegExp(pattern instanceof RegExp ? pattern : source, flags as string | undefined)
}

/** Wraps the expression functions that can produce large output with a size check. */
function bounded({ functions }: Context, spend: Meter): Record<string, Call> {
  const checked =
    (name: string, check: Call): Call =>
    (...args) => {
      check(...args)
      return functions[name]!(...args)
    }
  const searched = (text: unknown, pattern: unknown): string => {
    spend(pattern instanceof RegExp ? String(text).length ** 2 / 100 : 0)
    return String(text)
  }
  return {
    pad: checked('pad', (_, length) => within(Number(length), LIMITS.textLength, 'pad() makes # characters')),
    format: checked('format', (_, format) => checkFormat(format)),
    sequence: checked('sequence', (...args) => {
      const [start = 0, stop = 0, step = 1] = (args.length < 2 ? [0, ...args] : args).map(Number)
      within((stop - start) / step, LIMITS.chartRows, 'sequence() makes # values')
      spend((stop - start) / step)
    }),
    regexp: plainPattern,
    test: (pattern, text) => plainPattern(pattern).test(searched(text, plainPattern(pattern))),
    split: (text, pattern, limit) => searched(text, pattern).split(pattern as string, limit as number),
    join(list, separator = ',') {
      spend((list as unknown[]).length * String(separator).length)
      return (list as unknown[]).join(String(separator))
    },
    replace(text, pattern, replacement) {
      const [from, to] = [searched(text, pattern), String(replacement)]
      spend(
        (pattern instanceof RegExp ? from.length : 1) * to.length * (/\$[`'&]/.test(to) ? from.length : 1),
      )
      return from.replace(pattern as string, to)
    },
  }
}

/** Vega's interpreter, which needs no eval, with every evaluation charged to the meter. */
export function meteredInterpreter(spend: Meter): Record<string, Compiler> {
  // A result that holds its input twice doubles at each transform.
  const weigh = (value: unknown): void => {
    if (typeof value === 'string') within(value.length, LIMITS.textLength, 'an expression makes # characters')
    if (!Array.isArray(value)) return
    spend(value.length)
    for (const item of value) {
      if (typeof item === 'string') spend(item.length / 10)
      else weigh(item)
    }
  }
  const metered =
    (compile: Compiler): Compiler =>
    (context, expression) => {
      let size = 0
      for (const [key, value] of propertiesOf(expression)) {
        size++
        if (key === 'regex' && value) plainPattern(recordIn(value).pattern)
      }
      const functions = Object.assign(
        Object.create(context.functions) as Context['functions'],
        bounded(context, spend),
      )
      const evaluate = compile({ functions }, expression)
      return (...args) => {
        spend(size / PROPERTIES)
        const value = evaluate(...args)
        weigh(value)
        return value
      }
    }
  return Object.fromEntries(
    Object.entries(expressionInterpreter).map(([name, compile]) => [name, metered(compile)]),
  )
}
