import { words } from '../../protocol/wording.ts'
import { parseRow } from '../../shapes/geo/rows.ts'
import { textOfRuns } from '../../shapes/rich-text.ts'
import { runsOf } from '../../shapes/words.tsx'
import type { Entry } from '../outline/entry.ts'
import { escaped, type MermaidLink, quoted } from './mermaid-text.ts'

/** Each head as it is written on the left of a line, and on the right. */
type Marks = Partial<Record<string, [left: string, right: string]>>

const FEET: Marks = {
  one: ['||', '||'],
  'zero-one': ['|o', 'o|'],
  many: ['}o', 'o{'],
  'zero-many': ['}o', 'o{'],
  'one-many': ['}|', '|{'],
}
const UML: Marks = {
  'hollow-triangle': ['<|', '|>'],
  triangle: ['<|', '|>'],
  'hollow-diamond': ['o', 'o'],
  diamond: ['*', '*'],
  dot: ['()', '()'],
  arrow: ['<', '>'],
}

const rowsOf = ({ rows = [] }: Entry): NonNullable<ReturnType<typeof parseRow>>[] =>
  rows.flatMap((row) => parseRow(runsOf(row)) ?? [])
const lineOf = ({ arrow: { style } }: MermaidLink): string =>
  style.dash === 'dashed' || style.dash === 'dotted' ? '..' : '--'

/** An attribute's name or type. Mermaid's grammar has no escapes for these. */
const attributeWord = (text: string): string =>
  text
    .replace(/[<>]/g, '~')
    .replace(/[^\p{L}\p{N}_\-[\](),.~]+/gu, '_')
    .replace(/^(?=[^\p{L}_]|[pfu]k\b|$)/iu, '_')

/** For an end with no crow's feet: one row at most if it is on a table's only primary key, and otherwise any number. */
function feetAt(entity: Entry, at: unknown): [left: string, right: string] {
  const keys = rowsOf(entity).filter((row) => row.keys.includes('PK'))
  return FEET[keys.length === 1 && keys[0]!.name === at ? 'zero-one' : 'zero-many']!
}

function erLines(ids: Map<Entry, string>, entities: Entry[], links: MermaidLink[]): string[] {
  const attributesOf = (entity: Entry): string[] =>
    rowsOf(entity).map(({ name, type, keys, comment }) => {
      // What follows the type, such as NOT NULL, has no place but the comment.
      const [, first = 'any', rest] =
        /^([^\s(]+(?:\(.*?\))?)\s*(.*)/.exec(textOfRuns(type).replaceAll(', ', ',')) ?? []
      const remark = [rest, comment].filter(Boolean).join('; ')
      return words(
        '   ',
        attributeWord(first),
        attributeWord(name),
        keys.replaceAll('UQ', 'UK').replaceAll(' ', ', '),
        remark && quoted(remark),
      )
    })
  return [
    'erDiagram',
    ...entities.flatMap((entity) => [
      `  "${ids.get(entity)}"[${quoted(entity.text)}] {`,
      ...attributesOf(entity),
      '  }',
    ]),
    ...links.map((link) => {
      const { style } = link.arrow
      // Mermaid cannot attach to a row, so the rows label an arrow that has no label.
      const text = link.arrow.text || [style.fromAt, style.toAt].filter(Boolean).join(' → ')
      const left = FEET[String(style.tail)] ?? feetAt(link.from, style.fromAt)
      const right = FEET[String(style.head)] ?? feetAt(link.to, style.toAt)
      return `  "${ids.get(link.from)}" ${left[0]}${lineOf(link)}${right[1]} "${ids.get(link.to)}" : "${escaped(text)}"`
    }),
  ]
}

/** Mermaid writes a type's parameters between tildes, and a method's result after a space. */
const memberOf = (row: string): string =>
  row
    .replace(/\)\s*:\s*/, ') ')
    .replace(/[<>]/g, '~')
    .replace(/[{}"#%\p{Cc}]|(?<=direction)\s/gu, (mark, at: number) =>
      mark === '#' && at === 0 ? mark : `#${mark.codePointAt(0)};`,
    )

function classLines(ids: Map<Entry, string>, entities: Entry[], links: MermaidLink[]): string[] {
  const end = (text: unknown): string | undefined =>
    text ? quoted(String(text)).replace(/#42;(?="$)/, '*') : undefined
  return [
    'classDiagram',
    ...entities.flatMap((entity) => {
      const annotation = entity.sub?.replace(/[^\p{L}\p{N}_ ]/gu, '').trim()
      const members = entity.rows!.filter((row) => parseRow(runsOf(row))).map(memberOf)
      const body = [...(annotation ? [`<<${annotation}>>`] : []), ...members].map((line) => `    ${line}`)
      const head = `  class \`${ids.get(entity)}\`[${quoted(entity.text)}]`
      return body.length > 0 ? [`${head} {`, ...body, '  }'] : head
    }),
    ...links.map((link) => {
      const { style, text } = link.arrow
      const line = (UML[String(style.tail)]?.[0] ?? '') + lineOf(link) + (UML[String(style.head)]?.[1] ?? '')
      const label =
        text && `: ${escaped(text).replaceAll(/[:;](?<!#\d+;)/g, (mark) => `#${mark.codePointAt(0)};`)}`
      return `  ${words(`\`${ids.get(link.from)}\``, end(style.tailText), line, end(style.headText), `\`${ids.get(link.to)}\``, label)}`
    }),
  ]
}

/** Writes entities as an ER diagram if they have crow's feet, or keys and nothing of UML. Otherwise it is a class diagram. */
export function entityLines(ids: Map<Entry, string>, entities: Entry[], links: MermaidLink[]): string[] {
  const hasFeet = links.some(({ arrow: { style } }) => FEET[String(style.head)] ?? FEET[String(style.tail)])
  const hasKeys = entities.some((entity) => rowsOf(entity).some(({ keys }) => keys))
  const hasUml =
    entities.some((entity) => rowsOf(entity).some(({ isMethod }) => isMethod)) ||
    links.some(
      ({ arrow: { style } }) =>
        style.headText ?? style.tailText ?? /triangle|diamond/.test(`${style.head} ${style.tail}`),
    )
  return (hasFeet || (hasKeys && !hasUml) ? erLines : classLines)(ids, entities, links)
}
