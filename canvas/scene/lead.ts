import type { TLPage, TLPageId } from '@tldraw/tlschema'
import { sum, sortedBy } from '../../protocol/lists.ts'
import { count, quote, some } from '../../protocol/wording.ts'
import { center, distance, gaps, grown, type Rect } from '../../shapes/geometry.ts'
import { endsOf, type Entry } from '../outline/entry.ts'
import type { Outline } from '../outline/outline.ts'
import { idOf, isInline, type Lines } from './lines.ts'
import { withContents } from './select.ts'
import { estimateTokens } from './tokens.ts'

/** The first section of a `scene` reply: pinned shapes, people's selections and viewports, and nearby shapes. */

export interface Focus {
  pins: { entry: Entry; by: string; reason?: string; hasChanged: boolean }[]
  people: { name: string; page: TLPageId; viewport: Rect; selected: Entry[] }[]
}

export interface Lead {
  lines: string[]
  tokens: number
  /** The shapes listed, each mapped to whether its whole text was shown. */
  shown: Map<Entry, boolean>
}

export interface LeadOptions {
  tokens: number
  brief: Lines
  full: Lines
  /** Give each shape a full line instead of just its id, because the main list may leave it out. */
  isSpelledOut: boolean
}

const THE_REST = 'The board:'
const NEAR = 160
const NAMED = 12
/** The share of the budget reserved for selections and viewports, and the tokens for naming pins that do not fit. */
const PEOPLES_SHARE = 0.4
const OVERFLOW_TOKENS = 45

const costOf = (lines: string[]): number => sum(lines.map((line) => estimateTokens(`${line}\n`)))
const listOf = (entries: Entry[], most = NAMED): string => some(entries.map(idOf), most)

export function leadOf(outline: Outline, pages: TLPage[], focus: Focus, options: LeadOptions): Lead {
  const { brief, full, isSpelledOut } = options
  const tokens = options.tokens - costOf([THE_REST])
  const lead: Lead = { lines: [], tokens: 0, shown: new Map() }
  const add = (lines: string[], limit = tokens): boolean => {
    const cost = costOf(lines)
    if (lead.tokens + cost > limit) return false
    lead.lines.push(...lines)
    lead.tokens += cost
    return true
  }

  const pinRoom = tokens * (focus.people.length > 0 ? 1 - PEOPLES_SHARE : 1) - OVERFLOW_TOKENS
  const unshown = focus.pins.filter(({ entry, by, reason, hasChanged }) => {
    const members = withContents(outline, entry)
    if (members.length > pinRoom - lead.tokens) return true
    const about = `${reason ? ` for ${quote(reason)}` : ''}${hasChanged ? ', changed since you read it' : ''}`
    const depth = outline.ancestorsOf(entry).length
    const lines = members.map((member) =>
      member === entry
        ? `Pinned by ${quote(by)}${about}: ${full.lineOf(entry, false)}`
        : ' '.repeat(outline.ancestorsOf(member).length - depth) + full.lineOf(member, true),
    )
    if (!add(lines, pinRoom)) return true
    for (const member of members) lead.shown.set(member, true)
    return false
  })
  if (unshown.length > 0) {
    const entries = unshown.map(({ entry }) => entry)
    ;[NAMED, 3, 1].some((most) => add([`Pinned, to read by ids: ${listOf(entries, most)}`]))
  }

  const sections = sectionsOf(outline, pages, focus)
  const headingOf = ({ title, entries }: Section): string =>
    entries.length > 0 ? `${title}: ${listOf(entries)}` : `${title}: nothing`
  for (const [i, section] of sections.entries()) {
    const { title, entries } = section
    if (!add([headingOf(section)]) && !add([`${title}: ${count(entries.length, 'shape')}`])) break
    if (!isSpelledOut) continue
    const limit = tokens - costOf(sections.slice(i + 1).map(headingOf))
    for (const entry of entries.filter((each) => !lead.shown.has(each))) {
      if (!add([` ${brief.lineOf(entry, false)}`], limit)) break
      lead.shown.set(entry, brief.isWhole(entry))
    }
  }
  if (lead.lines.length > 0) add([THE_REST], Infinity)
  return lead
}

interface Section {
  title: string
  entries: Entry[]
}

function sectionsOf(outline: Outline, pages: TLPage[], { pins, people }: Focus): Section[] {
  const chosen = [...pins.map(({ entry }) => entry), ...people.flatMap(({ selected }) => selected)]
  const selections = people.map(({ name, selected }) => ({
    title: `Selected by ${quote(name)}`,
    entries: selected,
  }))
  const views = people.flatMap(({ name, page, viewport }) => {
    const pageName = pages.find(({ id }) => id === page)?.name
    if (pageName === undefined) return []
    const view = [viewport.x, viewport.y, viewport.w, viewport.h].map(Math.round).join()
    const inView = outline.near(page, viewport).filter((entry) => !isInline(entry))
    return {
      title: `In view of ${quote(name)} (${view}${pages.length > 1 ? ` on page ${quote(pageName)}` : ''})`,
      entries: sortedBy(inView, (entry) => distance(center(entry), center(viewport))),
    }
  })
  const near = { title: 'Near these', entries: neighboursOf(outline, chosen) }
  return [...[...selections, near].filter(({ entries }) => entries.length > 0), ...views]
}

/** Those joined to the chosen shapes by an arrow, and then those beside them, the closest first. */
function neighboursOf(outline: Outline, chosen: Entry[]): Entry[] {
  const own = new Set(chosen)
  const remoteness = new Map<Entry, number>()
  const meet = (entry: Entry, far: number): void =>
    void remoteness.set(entry, Math.min(far, remoteness.get(entry) ?? far))
  for (const entry of chosen.slice(0, 5 * NAMED)) {
    for (const end of [entry, ...outline.arrowsOf(entry.id)].flatMap(endsOf)) meet(outline.get(end)!, -1)
    const round = outline.ancestorsOf(entry)
    for (const other of outline.near(entry.page, grown(entry, NEAR))) {
      const { x, y } = gaps(entry, other)
      if (!isInline(other) && !round.includes(other)) meet(other, Math.hypot(x, y))
    }
  }
  return [...remoteness]
    .filter(([entry]) => ![entry, ...outline.ancestorsOf(entry)].some((each) => own.has(each)))
    .toSorted(([a, far], [b, further]) => far - further || (a.name < b.name ? -1 : 1))
    .slice(0, 2 * NAMED)
    .map(([entry]) => entry)
}
