import type { TLPageId, TLParentId, TLShapeId } from '@tldraw/tlschema'
import type { IndexKey } from '@tldraw/utils'
import { isCardType } from '../../protocol/cards.ts'
import { isGeoType } from '../../protocol/vocabulary.ts'
import type { Point, Rect } from '../../shapes/geometry.ts'

/** Raise this when entries change in form or meaning: boards then measure their shapes again. */
export const OUTLINE_VERSION = 4

/** What is known of a shape without an editor. Its rectangle is its bounds; all geometry is in page space. */
export interface Entry extends Rect {
  id: TLShapeId
  /** The id that agents use. */
  name: string
  /** As `draw` names it: a geo name, `note`, `pen`, `arrow`, and so on. */
  type: string
  page: TLPageId
  parent: TLParentId
  z: IndexKey
  /** Without its second line and its rows. */
  text: string
  /** The text as inline Markdown, if it has any formatting. */
  rich?: string
  sub?: string
  rows?: string[]
  /** Of a path. */
  d?: string
  /** Its styles as `draw` names them, and where it has them `icon`, `rotation`, `link`, `url`, `locked` and an arrow's ends. */
  style: Record<string, string | number | boolean>
  /** The outline of a shape that does not fill its bounds. */
  hull?: Point[]
  /** Where arrows meet its left and right, as shares of its height, if not along the whole side. */
  waist?: [number, number]
  /** A frame's title, which is above the frame. */
  title?: Rect
  /** Where a geo shape's text is. */
  label?: Rect
  /** How its text fails to fit, if it does. */
  spill?: 'word' | 'height'
  /** What the automatic layout chose and nobody has changed: its place or route, and for a frame perhaps its size too. */
  laidOut?: 'place' | 'size'
  arrow?: ArrowEntry
  /** Of a card. `isCut` says that `text` is only the start of its text. */
  card?: { title: string; summary: string; isCut: boolean }
  /** The Mermaid diagram that made it, and the direction that the diagram then had. */
  diagram?: string
  flow?: string
}

export interface ArrowEntry {
  from?: TLShapeId
  to?: TLShapeId
  path: Point[]
  /** Its bends, if it has any of ours, and whether someone chose them. */
  via?: Point[]
  isViaChosen?: boolean
  label?: Rect
  /** Set on an arrow whose form the server chooses: `auto`, or the one kind that was asked for. */
  routing?: string
}

export type Arrow = Entry & { arrow: ArrowEntry }

export const isArrow = (entry: Entry): entry is Arrow => entry.arrow !== undefined
export const isContainer = ({ type }: { type: string }): boolean => type === 'frame' || type === 'group'

const SOLID_TYPES = new Set(['note', 'text', 'image', 'video', 'bookmark', 'embed'])

/** Whether other shapes should not overlap it. Containers, arrows, strokes and paths with no text are not solid. */
export const isSolid = ({ type, text }: Entry): boolean =>
  type === 'path' ? text !== '' : SOLID_TYPES.has(type) || isGeoType(type) || isCardType(type)

export const wholeTextOf = ({ text, sub, rows = [] }: Entry): string =>
  [text, ...(sub === undefined ? [] : [sub]), ...rows].join('\n')

export const endsOf = ({ arrow }: Entry): TLShapeId[] =>
  [arrow?.from, arrow?.to].filter((end) => end !== undefined)
