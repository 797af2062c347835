import { type Range } from './stamps.ts'

/** Finds a definition by the look of its line and by indentation, so that one reader serves every language. */

const KEYWORDS =
  'function\\*?|class|def|defp|fn|func|fun|sub|struct|enum|interface|trait|type|module|namespace|object|record|protocol|message|service|rpc|resource|table|view|const|let|var|val|static|impl|macro_rules!'
const COMMENT = /^\s*(\/\/|\/\*|\*|#(?!define)|--|;|<!--)/
/** What may come before a name that is only being used. */
const USE = /^\s*(return|await|new|throw|yield|import|from|if|else|while|for|case|assert|raise|print)\b/
/** A longer line is minified code or data. */
const LONGEST_LINE = 1000

const indentOf = (line: string): number => line.search(/\S/)

/** From the surest sign of a definition to the least. */
function patternsFor(symbol: string): RegExp[] {
  const name = `${symbol.replace(/[^\p{L}\p{N}_]/gu, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`)}(?![\\p{L}\\p{N}_$])`
  return [
    new RegExp(
      `^[\\w\\s@()]*\\b(?:${KEYWORDS}|TABLE|VIEW|FUNCTION)\\s+(?:\\([^)]*\\)\\s*|mut\\s+|IF NOT EXISTS\\s+)?(?:\\w+\\.)?["\`]?${name}`,
      'u',
    ),
    // A method, or a function of C's family. A call would not end so.
    new RegExp(
      `^\\s*(?:[\\w<>[\\],:*&@?]+\\s+)*[*&#]?(?:\\w+::)?${name}\\s*(?:<[^(]*>)?\\(.*(?:\\{|\\{.*\\}|\\()\\s*$`,
      'u',
    ),
    new RegExp(`^(?:[\\w<>[\\],:*&]+\\s+)+[*&]?(?:\\w+::)?${name}\\s*\\([^;]*$`, 'u'),
    new RegExp(
      `^\\s*(?:(?:export|public|private|protected|readonly|#define)\\s+)*(?:\\w+\\.)*["']?${name}["']?\\??\\s*(?::|=(?!=))`,
      'u',
    ),
  ]
}

/** A block runs until a line that is indented no deeper than its first, other than one that closes or opens a bracket. */
function blockFrom(lines: string[], start: number): Range {
  let last = start
  for (let i = start + 1; i < lines.length; i++) {
    const indent = indentOf(lines[i]!)
    if (indent < 0) continue
    const depth = indent - indentOf(lines[start]!)
    if (depth < 0 || (depth === 0 && !/^\s*([)\]{}>]|end\b)/.test(lines[i]!))) break
    last = i
  }
  return [start + 1, last + 1]
}

function definitionIn(lines: string[], symbol: string, [first, last]: Range): Range | undefined {
  const candidates = [...lines.keys()]
    .slice(first - 1, last)
    .filter(
      (i) =>
        lines[i]!.includes(symbol) &&
        lines[i]!.length <= LONGEST_LINE &&
        !COMMENT.test(lines[i]!) &&
        !USE.test(lines[i]!),
    )
    .toSorted((a, b) => indentOf(lines[a]!) - indentOf(lines[b]!))
  for (const pattern of patternsFor(symbol)) {
    const at = candidates.find((i) => pattern.test(lines[i]!))
    if (at !== undefined) return blockFrom(lines, at)
  }
  return undefined
}

const slugOf = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-')

function sectionIn(lines: string[], symbol: string): Range | undefined {
  let isInFence = false
  const levels = lines.map((line) => {
    if (/^\s*(```|~~~)/.test(line)) isInFence = !isInFence
    return isInFence ? 0 : (/^#+(?= )/.exec(line)?.[0].length ?? 0)
  })
  const start = lines.findIndex((line, i) => levels[i] && slugOf(line.slice(levels[i])) === slugOf(symbol))
  const next = levels.findIndex((level, i) => i > start && level > 0 && level <= levels[start]!)
  return start < 0 ? undefined : [start + 1, next < 0 ? lines.length : next]
}

/** The lines of a definition such as `charge` or `Cart.total`, or in Markdown of the section under a heading. */
export function findSymbol(lines: string[], symbol: string, path: string): Range | undefined {
  if (/\.(md|mdx|markdown)$/i.test(path)) return sectionIn(lines, symbol)
  const whole: Range = [1, lines.length]
  let range: Range | undefined = whole
  for (const part of symbol.split(/\.|::/).filter(Boolean)) {
    // Go and Rust define a type's methods outside it.
    range =
      range &&
      (definitionIn(lines, part, range) ??
        (/\.(go|rs|cc|cpp)$/.test(path) ? definitionIn(lines, part, whole) : undefined))
  }
  return range
}
