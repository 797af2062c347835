import { normalLink } from '../../protocol/links.ts'
import { Problem } from '../../protocol/problem.ts'
import type { FormType, GeoType, Head } from '../../protocol/vocabulary.ts'
import { count } from '../../protocol/wording.ts'
import type { Point, Rect } from '../../shapes/geometry.ts'
import type { TextRun } from '../../shapes/rich-text.ts'

/** A drawing as other programs have it. Each importer gives this, and each exporter takes it. All coordinates are on the page. */

export interface ForeignPage {
  name: string
  /** From back to front. */
  items: Item[]
  connectors: Connector[]
}

/** Colours are CSS, and a missing one is none. */
interface Styled {
  /** Unique on its page. */
  id: string
  label: TextRun[][]
  /** In pixels. It also sets how thick the lines are. */
  fontSize: number
  font?: 'draw' | 'serif' | 'mono'
  stroke?: string
  /** Of the text. */
  ink?: string
  dash?: 'dashed' | 'dotted' | 'draw'
  opacity?: number
  link?: string
}

export type Alignment = 'start' | 'middle' | 'end'

export interface Item extends Styled, Rect {
  type: GeoType | FormType | 'text' | 'frame' | 'group' | 'line' | 'pen' | 'image' | 'markdown' | 'table'
  /** A frame or a group. */
  parent?: string
  /** In radians, about its centre. */
  rotation?: number
  fill?: string
  isHatched?: boolean
  /** It is filled with a tint of `fill`, however deep that is. */
  isTinted?: boolean
  align?: Alignment
  verticalAlign?: Alignment
  /** Of a text: its lines break at its width. */
  wraps?: boolean
  /** Loose names, of which the first that is found counts. */
  icons?: string[]
  /** Of an icon: its bounds have room for its label already. */
  holdsCaption?: boolean
  /** Of an image: it shows another item's icon, and an import leaves it out. */
  isBadge?: boolean
  rows?: string[]
  /** Of a line, a pen stroke or a path. */
  points?: Point[]
  isCurved?: boolean
  /** Of an image: a data URL or a URL. Of a card: its text. */
  content?: string
}

export interface Connector extends Styled {
  from?: string
  to?: string
  /** From its start to its end. */
  points: Point[]
  /** With two points, it finds its own right-angled way. */
  isElbow?: boolean
  /** With three points, it is an arc through them. */
  isCurved?: boolean
  head: Head
  tail: Head
  headText?: string
  tailText?: string
  /** The index of the row that an end is on. */
  fromRow?: number
  toRow?: number
  /** From 0 to 1 along it. */
  labelAt?: number
}

export const plainLabel = (text: string): TextRun[][] =>
  text.trim()
    ? text
        .trimEnd()
        .split(/\r\n?|\n/)
        .map((line) => [{ text: line, marks: [] }])
    : []

export const textOfLabel = (label: TextRun[][], separator = '\n'): string =>
  label
    .map((runs) => runs.map(({ text }) => text).join(''))
    .join(separator)
    .trim()

/** Another program's relative link leads to its own files or pages, and would be taken for a path in the project. */
export const webLinkOf = (link = ''): string => (/^(https?:\/\/|mailto:)/i.test(link) ? normalLink(link) : '')

/** Counts what an import leaves out or approximates, for its notes. */
export class Omissions {
  private readonly counts = new Map<string, number>()

  /** `noun` takes an s in the plural. */
  add(noun: string, fate = 'left out', n = 1): void {
    const key = `${noun}\n${fate}`
    if (n > 0) this.counts.set(key, (this.counts.get(key) ?? 0) + n)
  }

  get notes(): string[] {
    return Array.from(this.counts, ([key, n]) =>
      key.replace(/^(.*)\n/, (_, noun: string) => `${count(n, noun)} `),
    )
  }
}

export const unreadable = (detail: string): Problem =>
  new Problem('bad_file', `${detail} Nothing was imported.`)

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw unreadable(
      `The file is damaged or cut short: it is not whole JSON (${(error as Error).message.slice(0, 200)}).`,
    )
  }
}

/** Looks a file's word up in a table, whatever the word. */
export const entryIn = <Value>(table: Record<string, Value>, word: unknown): Value | undefined =>
  Object.hasOwn(table, String(word)) ? table[String(word)] : undefined
