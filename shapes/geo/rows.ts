import { LIMITS } from '../../protocol/limits.ts'
import { sliceOfRuns, type TextRun, textOfRuns } from '../rich-text.ts'

/** One row of an entity, in its columns. */
export interface Row {
  /** Its first word, without a visibility mark, a colon or parameters. */
  name: string
  /** Such as `PK` or `PK FK`. */
  keys: string
  first: TextRun[]
  type: TextRun[]
  comment: string
  isMethod: boolean
}

const COMMENT = /\s(?:"(.*)"\s*$|(?:--|\/\/|#)\s(.*)$)/
const KEYS = /(?<=[\s,])(PK|FK|UK|UQ)(?=[\s,]|$),?/gi
/** A name in quotes, a method or a type with its parameters, or else a word. Each may follow UML's mark of visibility. */
const FIRST = /^\s*(?:[-+#~] ?)?(?:"[^"]*"|[^\s():]+\(.*\)|[^\s:<]+<.*>|[^\s:]+)/s

export const nameOfRow = (first: string): string =>
  first
    .trim()
    .replace(/^[-+#~] ?|\(.*|[":]/gs, '')
    .trim()

/** Reads `id uuid PK "a comment"`, or `+save(user: User): void`. Returns undefined for a divider, such as `---`. */
export function parseRow(runs: TextRun[]): Row | undefined {
  const text = textOfRuns(runs)
  if (/^[-\s]*$/.test(text)) return undefined
  const first = FIRST.exec(text)?.[0] ?? text
  const comment = COMMENT.exec(text.slice(first.length))
  const rest = text.slice(first.length, comment ? first.length + comment.index : undefined)
  const type = rest
    .replace(KEYS, '')
    .replace(/^[\s:]+/, '')
    .replace(/\s+/g, ' ')
    .trim()
  const marks = sliceOfRuns(runs, first.length).at(-1)?.marks ?? []
  return {
    name: nameOfRow(first),
    keys: [...rest.matchAll(KEYS)].map(([, key]) => key!.toUpperCase()).join(' '),
    first: sliceOfRuns(runs, first.length - first.trimStart().length, first.length),
    type: type ? [{ text: type, marks }] : [],
    comment: (comment?.[1] ?? comment?.[2] ?? '').trim(),
    isMethod: first.endsWith(')'),
  }
}

/** What an arrow may call each row: its name, its second word, as in `+String name`, or all of it. The first of a row's names is one that no other has. */
export function namesOfRows(rows: (Row | undefined)[]): string[][] {
  const all = rows.map((row) => {
    if (!row) return []
    const [first, type] = [textOfRuns(row.first), textOfRuns(row.type)]
    return [
      row.name,
      nameOfRow(type.split(' ')[0]!),
      `${first} ${type}`.trim().slice(0, LIMITS.titleLength),
    ].filter(Boolean)
  })
  return all.map((names, i) => {
    const own = names.find((name, kind) =>
      all.every((other, j) => j === i || (other[0] !== name && other[kind] !== name)),
    )
    return own ? [own, ...names] : names
  })
}
