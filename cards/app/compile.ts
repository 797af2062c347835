import jsTokens from 'js-tokens'
import { transform } from 'sucrase/dist/esm/index.js'
import State from 'sucrase/dist/esm/parser/tokenizer/state.js'
import { APP_MODULES } from '../../protocol/app-runtime.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'

export interface Compiled {
  /** CommonJS, with each line where it is in the source. */
  code: string
  imports: (keyof typeof APP_MODULES)[]
}

/** The characters that the parser may still read a second time. */
let allowance = 0

// Sucrase tries each arrow function and type argument twice, so twenty nested ones would take it many seconds.
const { restoreFromSnapshot } = State.prototype
State.prototype.restoreFromSnapshot = function (snapshot) {
  allowance -= this.pos - snapshot.pos + 1
  if (allowance < 0) throw new RangeError('Too much backtracking')
  restoreFromSnapshot.call(this, snapshot)
}

function transformed(source: string): string {
  allowance = 20 * source.length + 10_000
  try {
    return transform(source, {
      transforms: ['typescript', 'jsx', 'imports'],
      jsxRuntime: 'automatic',
      production: true,
      disableESTransforms: true,
    }).code
  } catch (error) {
    if (error instanceof RangeError)
      throw new Problem('too_large', 'its expressions nest too deeply to compile. Give some of them names.')
    const { message, loc } = error as Error & { loc?: { line: number } }
    const quoted = loc ? ` ${quote(source.split('\n')[loc.line - 1]?.trim() ?? '', 120)}` : ''
    throw new Problem(
      'bad_input',
      `line ${loc?.line ?? 1}: ${message.replace(/ \(\d+:\d+\)$/, '')}.${quoted}`,
    )
  }
}

/** Throws a `Problem` that gives the line of a syntax error, or of an import that we lack. */
export function compile(text: string): Compiled {
  if (text.length > LIMITS.appLength)
    throw new Problem('too_large', `an app has ${LIMITS.appLength} characters at most.`)
  const source = text.replace(/\r\n?/g, '\n')
  const code = transformed(source)
  const imports = new Set<string>()
  let [line, before, hasComponent] = [1, ['', ''], false]
  for (const { type, value } of jsTokens(code)) {
    line += value.split('\n').length - 1
    if (/^(WhiteSpace|LineTerminator)|Comment$/.test(type)) continue
    hasComponent ||= before.join('') + value === 'exports.default'
    if (type === 'StringLiteral' && before.join('') === 'require(') {
      const name = value.slice(1, -1)
      if (!Object.hasOwn(APP_MODULES, name))
        throw new Problem(
          'bad_input',
          `line ${line}: an app cannot import ${quote(name, 80)}. It has react, react-dom, lucide-react and recharts, and Tailwind's classes with no import.`,
        )
      imports.add(name)
    }
    before = [before[1]!, value]
  }
  if (!hasComponent) throw new Problem('bad_input', 'it needs its component as `export default`.')
  return { code, imports: [...imports] as Compiled['imports'] }
}
