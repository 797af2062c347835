import type { CardComment } from '../protocol/operations/cards.ts'
import type { Task } from '../protocol/operations/steering/tasks.ts'
import type { Theme } from '../protocol/themes.ts'
import type { CardBlock } from './blocks.ts'
import type { Size } from './look.ts'
import type { Content } from './record.ts'

/** The result of checking a card's content. */
export interface Reading {
  summary: string
  /** The text to keep, if it is not the one given. */
  text?: string
  /** A title that the content has, for a card that is given none. */
  title?: string
  /** The size that suits it. With no `h`, its blocks are measured. */
  w?: number
  h?: number
  /** The width under which its tables would split words. */
  leastW?: number
  /** Where the card differs from what was given. */
  repairs?: string[]
}

/** An SVG document and its natural size. */
export interface Drawn extends Size {
  markup: string
}

/** The context in which a card is rendered: its size and theme, and data from outside its record. */
export interface Setting {
  room: Size
  theme: Theme
  /** Lines or rows past this many cannot be seen, and need not be made. */
  lines: number
  /** Its picture, or a browser's last capture of it. */
  image?: { src: string; isStale?: boolean }
  /** Its diagram, if the server has drawn it. */
  drawn?: Drawn
  /** The text of a table that has an arrow to it. */
  feed?: string
  /** Of an app in a tab: the id and the text of each table that an arrow connects to it, once all have loaded. */
  tables?: [string, string][]
  tasks?: Task[]
  comments?: CardComment[]
}

/** What `cards/TYPE/card.ts` exports as `kind`. It runs in the studio and in tabs, and both load it on demand. */
export interface Kind {
  /** Checks content. Throws a `Problem` that says where the error is. */
  read(content: Content): Reading | Promise<Reading>
  blocks(content: Content, setting: Setting): CardBlock[] | Promise<CardBlock[]>
  /** Whether its blocks reach the card's edges, with no padding. */
  isFlush?: boolean
  /** Whether only a browser can draw its content, so that a picture needs a capture. */
  needsBrowser?(content: Content, setting: Pick<Setting, 'drawn'>): boolean
  /** The text of its download, if that is not its own text. */
  download?(content: Content): string
}
