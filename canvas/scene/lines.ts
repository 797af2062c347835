import type { TLShapeId } from '@tldraw/tlschema'
import { largestGroups } from '../../protocol/lists.ts'
import { isGeoType } from '../../protocol/vocabulary.ts'
import { quote, some, words } from '../../protocol/wording.ts'
import { colorIn, fillFor } from '../../shapes/colors.ts'
import { FORM_STYLES } from '../../shapes/geo/forms.ts'
import type { Point, Size } from '../../shapes/geometry.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import { isArranged, typeNameOf } from '../outline/arranged.ts'
import { DEFAULT_STYLES, type Kind } from '../outline/default-styles.ts'
import { type Arrow, type Entry, isArrow } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import type { Outline } from '../outline/outline.ts'
import { isStroke, markOf } from './marks.ts'

/** One line of text for a shape, with the arrows that leave it. */

export type Detail = 'brief' | 'full' | 'all'

/** Looks up facts about a shape that the outline does not hold. */
export interface ShapeDetails {
  authorOf(id: TLShapeId): string
  strokeOf(id: TLShapeId): Point[]
}

const BRIEF_TEXT = 100
const MARKED = 6
const BRIEF_ROWS = 16
/** The styles that hold a user's text. */
const QUOTED = ['url', 'link', 'follows', 'headText', 'tailText', 'lostRow']

const isBrief = ({ text, sub = '', rows = [] }: Entry): boolean =>
  rows.length <= BRIEF_ROWS && [text, sub, ...rows].every(({ length }) => length <= BRIEF_TEXT)

export const idOf = ({ name }: { name: string }): string =>
  /^[\p{L}\p{N}_.:/>#-]+$/u.test(name) ? name : quote(name)
export const pointOf = ({ x, y }: Point): string => `${Math.round(x)},${Math.round(y)}`
export const sizeOf = ({ w, h }: Size): string => `${Math.round(w)}x${Math.round(h)}`

/** Whether an arrow is bound at both ends, and so is listed on the line of its source shape. */
export const isInline = (entry: Entry): boolean => !!(entry.arrow?.from && entry.arrow.to)

export class Lines {
  /** The most common size, which lines omit. */
  readonly usualSize: string | undefined

  constructor(
    private readonly outline: Outline,
    private readonly detail: Detail,
    entries: Entry[],
    private readonly details: ShapeDetails,
    /** The caller prints a card's text after its line, so the line omits it. */
    private readonly isCardApart = false,
  ) {
    const shapes = entries.filter((entry) => !entry.arrow && !isArranged(outline, entry))
    const [size, sharing] = largestGroups(shapes, sizeOf)[0] ?? []
    this.usualSize = detail !== 'all' && sharing && sharing.length > 2 ? size : undefined
  }

  get legend(): string {
    const size = this.usualSize ? ` ${this.usualSize}` : ''
    return `Lines: id type "text" x,y size >arrow to; default rectangle${size}; indented = inside.`
  }

  /** `isIndented` says that the line is under its parent's, and so need not name it. */
  lineOf(entry: Entry, isIndented: boolean): string {
    const parent = this.outline.get(entry.parent)
    const size = sizeOf(entry)
    const arrows = this.outline
      .arrowsOf(entry.id)
      .filter(isInline)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    return words(
      idOf(entry),
      entry.type !== 'rectangle' && typeNameOf(entry),
      this.textOf(entry),
      ...(isArrow(entry)
        ? [this.endsOf(entry)]
        : this.detail !== 'all' && isArranged(this.outline, entry)
          ? []
          : [pointOf(entry), size !== this.usualSize && size]),
      parent && !isIndented && `in ${idOf(parent)}`,
      ...this.stylesOf(entry),
      isStroke(entry) && this.markOf(entry),
      this.detail === 'all' && `by ${quote(this.details.authorOf(entry.id))}`,
      ...arrows.filter(({ arrow }) => arrow.from === entry.id).map((arrow) => this.inline(arrow, 'to')),
      ...(this.detail === 'all'
        ? arrows.filter(({ arrow }) => arrow.from !== entry.id).map((arrow) => this.inline(arrow, 'from'))
        : []),
    )
  }

  /** Whether its line has all of its text, and all of its arrows'. */
  isWhole(entry: Entry): boolean {
    if (entry.card && !this.isCardApart) return !entry.text || (this.detail !== 'brief' && !entry.card.isCut)
    const leaving = this.outline.arrowsOf(entry.id).filter(({ arrow }) => arrow.from === entry.id)
    return this.detail !== 'brief' || [entry, ...leaving].every(isBrief)
  }

  private markOf(entry: Entry): string | undefined {
    const mark = markOf(this.outline, entry, this.details.strokeOf(entry.id))
    return mark && `${mark.verb} ${some(mark.targets.map(idOf), MARKED)}`
  }

  private textOf({ text, card, rich, sub, rows = [], d, arrow }: Entry): string {
    if (card) {
      const about = [card.title, card.summary].flatMap((part) => (part ? quote(part, BRIEF_TEXT + 60) : []))
      const content = `text ${quote(text)}${card.isCut ? ' (cut; read this id alone for the whole)' : ''}`
      return [...about, ...(text && this.detail !== 'brief' && !this.isCardApart ? [content] : [])].join(' ')
    }
    const isFull = this.detail !== 'brief'
    const quoted = (part: string): string => quote(part, isFull ? Infinity : BRIEF_TEXT)
    return words(
      isFull && rich ? `rich ${quoted(rich)}` : text && text !== NO_TITLE && quoted(text),
      sub && `sub ${quoted(sub)}`,
      rows.length > 0 && `rows [${some(rows.map(quoted), isFull ? Infinity : BRIEF_ROWS, ' ')}]`,
      isFull && d && `d ${quoted(d)}`,
      isFull && arrow?.via && `via ${arrow.via.map(pointOf).join(' ')}`,
    )
  }

  /** `>db "SQL"`, with the arrow's id in brackets unless it is the default one. */
  private inline(entry: Arrow, end: 'from' | 'to'): string {
    const [from, to] = [this.outline.get(entry.arrow.from)!, this.outline.get(entry.arrow.to)!]
    const id = entry.name === `${from.name}>${to.name}` ? '' : `(id ${idOf(entry)})`
    const other = end === 'to' ? `>${idOf(to)}` : `<${idOf(from)}`
    return words(other, this.textOf(entry), id, ...this.stylesOf(entry))
  }

  private endsOf(entry: Arrow): string {
    const { from, to, path } = entry.arrow
    const likely = likelyEnds(this.outline, entry)
    if (from && to) return `${idOf(likely.from!)}>${idOf(likely.to!)}`
    const [start, end] = [
      from ? idOf(likely.from!) : pointOf(path[0]!),
      to ? idOf(likely.to!) : pointOf(path.at(-1)!),
    ]
    const guess =
      likely.from && likely.to
        ? `likely ${idOf(likely.from)}>${idOf(likely.to)}`
        : likely.to && !to
          ? `points at ${idOf(likely.to)}`
          : ''
    return `from ${start} to ${end}${guess && ` (not attached; ${guess})`}`
  }

  /** The styles that differ from `draw`'s defaults. A brief line keeps only those that carry meaning. */
  private stylesOf(entry: Entry): string[] {
    const { type, style } = entry
    const isGeo = isGeoType(type)
    const frame = this.outline.ancestorsOf(entry).find((ancestor) => ancestor.type === 'frame')
    const usual: Entry['style'] = {
      ...DEFAULT_STYLES[(isGeo ? 'geo' : type) as Kind],
      ...((isGeo || type === 'note') && { color: colorIn(frame?.style.color as string | undefined, type) }),
      ...(isGeo && { fill: fillFor(String(style.color)) }),
      ...(FORM_STYLES[type] as Entry['style']),
    }
    return Object.entries(style).flatMap(([name, value]) => {
      const isTelling =
        !['fill', 'size', 'font', 'align', 'follows'].includes(name) &&
        !(name === 'dash' && (value === 'draw' || value === 'solid'))
      if (name === 'device') return []
      if (value === usual[name] && !(this.detail === 'all' && name === 'color' && !entry.arrow)) return []
      if (this.detail === 'brief' && !isTelling) return []
      if (name === 'color' || value === 'dashed' || value === 'dotted') return String(value)
      if (value === true) return name
      if (name === 'fromAt' || name === 'toAt') return `${name}=${idOf({ name: String(value) })}`
      return `${name}=${QUOTED.includes(name) ? quote(String(value), this.detail === 'brief' ? BRIEF_TEXT : 2000) : value}`
    })
  }
}
