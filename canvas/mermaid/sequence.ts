import { idsOf } from '../../protocol/lists.ts'
import type { FormType } from '../../protocol/vocabulary.ts'
import { FORM_DEFINITIONS } from '../../shapes/geo/forms.ts'
import { type Rect, right, union } from '../../shapes/geometry.ts'
import { uniqueIds } from '../unique-ids.ts'
import type { EarlierColors, Figure, FigureArrow, FigureEnd, Part } from './diagram.ts'
import { figureOf, huesOf } from './figure.ts'
import { labelOf } from './label.ts'
import { border, box, BOX_PADDING, type Fitted, fitted, line, text } from './parts.ts'
import { BARE, columnsOf, LOOP, NOTE_GAP } from './sequence-columns.ts'
import { eventsOf, type SequenceDb, type SequenceEvent } from './sequence-events.ts'
import { colorOf } from './styles.ts'

const ROW_GAP = 20
const BLOCK_PADDING = 16
/** Past this height, the participants are repeated at the bottom. */
const TALL = 700
const LEAST_HEAD = 60
/** By Mermaid's type of participant. */
const FORMS: Partial<Record<string, FormType>> = { actor: 'person', database: 'cylinder', queue: 'queue' }

/** What a form's own parts add to the height of a participant's head. */
function riseOf(form: FormType | undefined): number {
  const { top = 0, bottom = 0 } = (form && FORM_DEFINITIONS[form].insets) ?? {}
  return Math.ceil(top + bottom)
}

type Event<Kind> = Extract<SequenceEvent, { kind: Kind }>

/** An `alt`, a `loop` or the like that is still open. */
interface OpenFragment {
  top: number
  tint?: string
  /** Its conditions, each at the height where its section starts. */
  sections: { y: number; label: Fitted }[]
  contents: Rect[]
}

export function sequence(db: SequenceDb, earlier: EarlierColors): Figure {
  return new Sequence(db, earlier).figure()
}

class Sequence {
  private readonly notes = new Set<string>()
  private readonly actors: {
    id: string
    label: Fitted
    w: number
    color: string
    form?: FormType
    top: number
    end?: number
    /** Where its open activations start, and the spans of those that have ended. */
    active: number[]
    bars: [from: number, to: number][]
  }[]
  private readonly columns: number[]
  private readonly events: SequenceEvent[]
  /** Of a head that is a box, and of the tallest head. */
  private readonly plainHeight: number
  private readonly headHeight: number
  private readonly layers = { backdrops: [] as Part[], bars: [] as Part[], front: [] as Part[] }
  private readonly messages: { y: number; toY: number; event: Event<'message'> }[] = []
  private readonly blocks: OpenFragment[] = []
  private y: number
  /** The y of the latest event, which is where an activation starts or ends. */
  private moment: number
  private count = 0

  constructor(
    private readonly db: SequenceDb,
    earlier: EarlierColors,
  ) {
    const hues = huesOf([...db.getActors().keys()], earlier)
    this.actors = [...db.getActors()].map(([id, { description, type, links }], i) => {
      if (Object.keys(links).length > 0) this.notes.add("participants' menus of links are not drawn")
      const form = FORMS[type]
      if (!form && type !== 'participant') this.notes.add(`a ${type} participant is drawn as a box`)
      const label = fitted(labelOf(description, false, this.notes).richText, 200)
      return {
        id,
        label,
        w: Math.max(140, label.w + BOX_PADDING + (form === 'queue' ? 32 : 16)),
        color: hues[i]!,
        form,
        top: 0,
        active: [],
        bars: [],
      }
    })
    this.events = eventsOf(db, this.notes)
    this.columns = columnsOf(
      this.actors.map(({ w }) => w),
      this.events,
    )
    this.plainHeight = Math.max(LEAST_HEAD, ...this.actors.map(({ label }) => label.h + 32))
    this.headHeight = this.plainHeight + Math.max(0, ...this.actors.map(({ form }) => riseOf(form)))
    this.y = this.moment = this.headHeight + ROW_GAP + 8
  }

  figure(): Figure {
    for (const event of this.events) {
      this.add(event)
      if (event.kind === 'message') this.moment = this.messages.at(-1)!.toY
      else if (['note', 'open', 'divide', 'close'].includes(event.kind)) this.moment = this.y - ROW_GAP / 2
    }
    const foot = this.y + 8
    const heads = this.actors.flatMap(({ id, top, end }, i) => [
      this.head(id, i, top + this.headHeight - this.plainHeight - riseOf(this.actors[i]!.form)),
      ...(foot > TALL && end === undefined ? [this.head(`${id}:foot`, i, foot)] : []),
    ])
    const lives = this.actors.map(({ id, top, end = foot }) => ({
      id: `${id}:life`,
      from: top + this.headHeight,
      to: end,
    }))
    for (const [i, { active }] of this.actors.entries())
      while (active.length > 0) this.endActivity(i, foot - 8)
    const lifelines = lives.map(({ id, from, to }, i) =>
      line(id, { x: this.columns[i]!, y: from }, { x: this.columns[i]!, y: to }, { dash: 'dashed' }),
    )

    const unique = uniqueIds(idsOf(this.actors))
    const digits = String(this.messages.length).length
    const arrows = this.messages.map(({ y, toY, event }, n): FigureArrow => {
      const isLoop = event.from === event.to
      const anchor = (column: number, at: number): FigureEnd => {
        const { id, from, to } = lives[column]!
        // tldraw cannot stop a loop short of a line.
        const standsOff =
          !isLoop && this.actors[column]!.bars.some(([start, end]) => start <= at && at <= end)
        return { id, x: 0.5, y: (at - from) / (to - from), standsOff }
      }
      const course = isLoop
        ? { bend: -LOOP + 8 }
        : { richText: event.label.richText, labelPosition: this.labelPosition(event) }
      return {
        id: unique(`m${String(n + 1).padStart(digits, '0')}`),
        from: anchor(event.from, y),
        to: anchor(event.to, toY),
        props: { ...event.props, ...course },
        details: event.details,
      }
    })
    const { backdrops, bars, front } = this.layers
    return figureOf(
      [...backdrops, ...this.groups(), ...bars, ...lifelines, ...heads, ...front],
      arrows,
      this.notes,
    )
  }

  private id(stem: string): string {
    return `${stem}:${++this.count}`
  }

  private head(id: string, i: number, y: number): Part {
    const { label, w, color, form } = this.actors[i]!
    const look = { richText: label.richText, geo: form ? FORM_DEFINITIONS[form].geo : 'rectangle', color }
    const rect = { x: this.columns[i]! - w / 2, y, w, h: this.plainHeight + riseOf(form) }
    return { ...box(id, rect, look), details: { form } }
  }

  /** Mermaid's `box`, drawn around the heads only: at full height it would cut across the fragments. */
  private groups(): Part[] {
    return this.db.getBoxes().flatMap(({ name, fill, actorKeys }) => {
      const heads = this.actors.flatMap(({ id, w }, i) =>
        actorKeys.includes(id) ? [{ x: this.columns[i]! - w / 2, y: 0, w, h: this.headHeight }] : [],
      )
      if (heads.length === 0) return []
      const { x, w, h } = union(heads)
      const title = labelOf(name, false, this.notes).richText
      const height = fitted(title, w).h + 32
      return box(
        this.id('group'),
        { x: x - 14, y: -height, w: w + 28, h: h + height + 12 },
        { richText: title, verticalAlign: 'start', color: colorOf(fill) ?? 'grey', dash: 'none' },
      )
    })
  }

  /** Puts a message's label in the first gap between lifelines that fits it, counting from the sender. */
  private labelPosition({ from, to, label }: Event<'message'>): number {
    const [start, step] = [this.columns[from]!, Math.sign(to - from)]
    for (let i = from; i !== to; i += step) {
      const [a, b] = [this.columns[i]!, this.columns[i + step]!]
      if (Math.abs(b - a) >= label.w + BARE - 30) return ((a + b) / 2 - start) / (this.columns[to]! - start)
    }
    return 0.5
  }

  private occupy(x: number, w: number, h: number): void {
    this.blocks.at(-1)?.contents.push({ x, y: this.y, w, h })
    this.y += h + ROW_GAP
  }

  private add(event: SequenceEvent): void {
    const { front } = this.layers
    switch (event.kind) {
      case 'message': {
        const [a, b] = [this.columns[event.from]!, this.columns[event.to]!]
        const { w, h } = event.label
        if (a !== b) {
          this.messages.push({ y: this.y + h / 2, toY: this.y + h / 2, event })
          return this.occupy(Math.min(a, b) - 12, Math.abs(a - b) + 24, h)
        }
        const height = Math.max(h, 44)
        this.messages.push({ y: this.y + height / 2 - 18, toY: this.y + height / 2 + 18, event })
        if (w > 0)
          front.push(text(this.id('label'), { x: a + LOOP + 8, y: this.y + (height - h) / 2 }, event.label))
        return this.occupy(a - 12, LOOP + w + 24, height)
      }
      case 'note': {
        const [a, b] = [this.columns[event.from]!, this.columns[event.to]!]
        const w = Math.max(event.label.w + BOX_PADDING, event.side === 'over' ? b - a + 80 : 0)
        const x = { left: a - NOTE_GAP - w, right: b + NOTE_GAP, over: (a + b - w) / 2 }[event.side]
        const h = event.label.h + 32
        front.push(
          box(this.id('note'), { x, y: this.y, w, h }, { richText: event.label.richText, color: 'yellow' }),
        )
        return this.occupy(x, w, h)
      }
      case 'activate':
        return void this.actors[event.from]!.active.push(this.moment)
      case 'deactivate':
        return this.endActivity(event.from, this.moment)
      case 'create': {
        const actor = this.actors[event.from]!
        actor.top = this.y
        return this.occupy(this.columns[event.from]! - actor.w / 2, actor.w, this.headHeight)
      }
      case 'destroy': {
        const x = this.columns[event.from]!
        const y = (this.actors[event.from]!.end = this.y)
        for (const lean of [-10, 10])
          front.push(
            line(this.id('end'), { x: x - lean, y: y - 10 }, { x: x + lean, y: y + 10 }, { color: 'black' }),
          )
        return this.occupy(x - 10, 20, 10)
      }
      case 'open':
        this.blocks.push({ top: this.y, tint: event.tint, sections: [], contents: [] })
        return this.startSection(event.label)
      case 'divide':
        return this.startSection(event.label)
      case 'close':
        return this.close(this.blocks.pop()!)
    }
  }

  private startSection(label: Fitted | undefined): void {
    if (label) this.blocks.at(-1)!.sections.push({ y: this.y, label })
    this.y += label ? label.h + 24 : BLOCK_PADDING
  }

  private close({ top, tint, sections, contents }: OpenFragment): void {
    const inner = union(contents.length > 0 ? contents : [{ x: 0, y: 0 }])
    const x = inner.x - BLOCK_PADDING - (tint ? 0 : 12)
    // A condition starts past the first lifeline, unless it fits before it.
    const lifeline = this.columns.find((column) => column > x) ?? Infinity
    const startOf = ({ w }: Fitted): number => (x + w + 24 < lifeline ? x + 12 : lifeline + 20)
    const w =
      Math.max(right(inner), ...sections.map(({ label }) => startOf(label) + label.w)) + BLOCK_PADDING - x
    const h = Math.max(40, this.y - top)
    const [id, rect] = [this.id('block'), { x, y: top, w, h }]
    // An outer block closes last, and belongs behind.
    this.layers.backdrops.unshift(tint ? box(id, rect, { color: tint, dash: 'none' }) : border(id, rect))
    for (const [i, { y, label }] of sections.entries()) {
      if (i > 0)
        this.layers.bars.push(line(this.id('divider'), { x, y }, { x: x + w, y }, { dash: 'dashed' }))
      this.layers.front.push(text(this.id('condition'), { x: startOf(label), y: y + 8 }, label))
    }
    this.y = top
    this.occupy(x, w, h)
  }

  /** A thick line rather than a box, so that blocks and notes may lie across it. */
  private endActivity(column: number, end: number): void {
    const { active, bars, color } = this.actors[column]!
    const start = active.pop()!
    bars.push([start, end])
    const x = this.columns[column]! + active.length * 8
    this.layers.bars.push(
      line(this.id('active'), { x, y: start }, { x, y: Math.max(end, start + 16) }, { size: 'xl', color }),
    )
  }
}
