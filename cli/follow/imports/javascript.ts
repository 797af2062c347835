import { posix } from 'node:path'
import tokensOf from 'js-tokens'
import { firstOf, type Language } from './lookup.ts'

const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts', '.json']
const BLANK = /Comment|WhiteSpace|LineTerminator/
/** The three tokens before the name of a module. */
const LEAD = / (from|import)$|(?<!\.) (import|require) \($/

/** It reads tokens and not a tree, so a file that is half written keeps its arrows. */
export const javascript: Language = {
  scan(text, path) {
    const names: string[] = []
    let last = ['', '', '']
    // In a .ts file, <T> is a cast.
    for (const { type, value } of tokensOf(text, { jsx: !/\.[cm]?ts$/.test(path) as true })) {
      if (BLANK.test(type)) continue
      const isText = type === 'StringLiteral' || type === 'NoSubstitutionTemplate'
      if (isText && LEAD.test(last.join(' '))) names.push(value.slice(1, -1))
      last = [last[1]!, last[2]!, isText ? '' : value]
    }
    return names
  },

  resolve(name, path, lookup) {
    if (!/^\.\.?(\/|$)/.test(name)) return []
    const base = posix.join(posix.dirname(path), name.replace(/\?.*/, ''))
    return firstOf(
      [
        base,
        // TypeScript names a file by what it compiles to.
        base.replace(/\.([cm]?)js$/, '.$1ts'),
        base.replace(/\.jsx?$/, '.tsx'),
        ...ENDINGS.map((ending) => base + ending),
        ...ENDINGS.map((ending) => posix.join(base, `index${ending}`)),
      ],
      lookup,
    )
  },
}
