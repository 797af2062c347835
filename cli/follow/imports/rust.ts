import { posix } from 'node:path'
import { firstOf, foldersAround, type Language, type Lookup } from './lookup.ts'

const TOKEN =
  /\/\/.*|\/\*|b?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'|(?:r#)?(\p{IDC}+)|(::|[{};,])/gu
const CRATE_ROOTS = ['lib.rs', 'main.rs']
/** Each file in these is a crate of its own. */
const TARGETS = /(^|\/)(src\/bin|tests|examples|benches)$/

/** The words and the punctuation that imports are made of. Block comments nest, so a pattern cannot skip them. */
function tokensOf(text: string): string[] {
  const tokens: string[] = []
  const [token, bracket] = [new RegExp(TOKEN), /\/\*|\*\//g]
  for (let match; (match = token.exec(text));) {
    const kept = match[2] ?? match[3]
    if (kept) tokens.push(kept)
    if (match[0] !== '/*') continue
    bracket.lastIndex = token.lastIndex
    for (let depth = 1; depth > 0;) {
      const next = bracket.exec(text)
      if (!next) return tokens
      depth += next[0] === '/*' ? 1 : -1
    }
    token.lastIndex = bracket.lastIndex
  }
  return tokens
}

/** The paths in the tree of a `use`, such as `a::{b, c::d}`. */
function pathsIn(tokens: string[]): string[][] {
  const paths: string[][] = []
  const outer: string[][] = []
  let path: string[] = []
  for (const [i, token] of [...tokens, ','].entries()) {
    if (token === '{') outer.push([...path])
    else if (token === ',' || token === '}') {
      if (![',', '}'].includes(tokens[i - 1]!)) paths.push(path)
      if (token === '}') outer.pop()
      path = [...(outer.at(-1) ?? [])]
    } else if (token !== '::' && token !== 'as' && tokens[i - 1] !== 'as') path.push(token)
  }
  return paths
}

/** The folder that holds the files of a module's children. */
function folderOf(path: string): string {
  const folder = posix.dirname(path)
  return ['mod.rs', ...CRATE_ROOTS].includes(posix.basename(path)) || TARGETS.test(folder)
    ? folder
    : path.slice(0, -3)
}

function crateOf(path: string, { read }: Lookup): string | undefined {
  return foldersAround(path).find(
    (folder) =>
      TARGETS.test(folder) || CRATE_ROOTS.some((root) => read(posix.join(folder, root)) !== undefined),
  )
}

/** A name is a path from the file's own module, with `crate`, `self` or `super` first. */
export const rust: Language = {
  scan(text) {
    const tokens = tokensOf(text)
    const names: string[] = []
    // For each open brace, its module if it is that of a `mod name { … }`.
    const blocks: string[][] = []
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i]
      if (token === '{') blocks.push(tokens[i - 2] === 'mod' ? [tokens[i - 1]!] : [])
      else if (token === '}') blocks.pop()
      else if (token === 'mod' && tokens[i + 2] === ';')
        names.push(['self', ...blocks.flat(), tokens[i + 1]].join('::'))
      else if (token === 'use' && tokens.includes(';', i)) {
        const end = tokens.indexOf(';', i)
        for (const path of pathsIn(tokens.slice(i + 1, end))) {
          if (path[0] === 'crate') names.push(path.join('::'))
          else if (path[0] === 'self' || path[0] === 'super')
            names.push(['self', ...blocks.flat(), ...path].join('::'))
        }
        i = end
      }
    }
    return names
  },

  resolve(name, path, lookup) {
    const [start, ...steps] = name.split('::')
    let folder = start === 'crate' ? crateOf(path, lookup) : folderOf(path)
    if (folder === undefined) return []
    const fileOf = (module: string): string | undefined =>
      [`${module}.rs`, ...['mod.rs', ...CRATE_ROOTS].map((file) => posix.join(module, file))].find(
        (file) => lookup.read(file) !== undefined,
      )
    // The last steps may name items, so the import is of the last module on the way that has a file.
    let file = start === 'crate' ? fileOf(folder) : path
    for (const step of steps.filter((one) => one !== 'self')) {
      folder = posix.join(folder, step === 'super' ? '..' : step)
      file = folder === folderOf(path) ? path : (fileOf(folder) ?? file)
    }
    return file ? firstOf([file], lookup) : []
  },
}
