import type { TLPage } from '@tldraw/tlschema'
import { LIMITS } from '../../protocol/limits.ts'
import { sum } from '../../protocol/lists.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { count, quote } from '../../protocol/wording.ts'
import { center } from '../../shapes/geometry.ts'
import { lintsOf } from '../lints/lints.ts'
import { type Entry, isArrow } from '../outline/entry.ts'
import { requirePage } from '../outline/find-page.ts'
import type { Outline } from '../outline/outline.ts'
import { describeChange, type ShapeHistory } from './changes.ts'
import { clustersOf } from './clusters.ts'
import { type Focus, type Lead, leadOf } from './lead.ts'
import { isInline, Lines, type ShapeDetails } from './lines.ts'
import { cursorAt, CUT, fill, offsetOf } from './paging.ts'
import { type SceneInput, select, selectChanges, type Selection } from './select.ts'
import { estimateTokens } from './tokens.ts'

/** The board data that `readScene` needs. */
export interface Readable extends ShapeDetails {
  outline: Outline
  pages: TLPage[]
  clock: number
  focus(): Focus
  /** For a reading with `since`, unless the journal no longer reaches that far back. */
  history?: ShapeHistory[]
}

export interface Scene extends Output<'scene'> {
  /** The shapes listed, each mapped to whether its whole text was shown. */
  shown: Map<Entry, boolean>
}

/** Enough tokens for the header, one shape and the paging footer. */
const LEAST_BUDGET = 100
const FOOTER_TOKENS = 40
const LEAST_BODY = 75
/** The largest share of the budget for the lead section, the summary of unlisted shapes, and lints. */
const SHARE = { lead: 0.5, clusters: 0.3, lints: 0.08 }
const TOKENS_PER_CLUSTER = 30

/** The tokens that a reading may take. */
export const budgetOf = ({ budget = LIMITS.sceneTokens }: Input<'scene'>): number =>
  Math.min(Math.max(budget, LEAST_BUDGET), LIMITS.replyTokens)

/**
 * Describes a board as text, within a budget of tokens. With `isCardApart` the caller adds a card's text
 * itself. `reserved` tokens are kept free for the caller.
 *
 * @example
 * const { text, cursor } = readScene(board, { query: 'database', budget: 500 })
 */
export function readScene(
  board: Readable,
  input: SceneInput,
  { isCardApart = false, reserved = 0 } = {},
): Scene {
  const { outline, pages, clock } = board
  const asked = input.budget ?? LIMITS.sceneTokens
  const budget = budgetOf(input)
  const history = board.history && selectChanges(outline, pages, board.history, input)
  const selection = history ? { listed: [], beyond: [] } : select(outline, pages, input)
  const lines = new Lines(
    outline,
    input.ids?.length ? 'all' : (input.detail ?? 'brief'),
    selection.listed,
    board,
    isCardApart,
  )

  const page = input.page === undefined ? undefined : requirePage(pages, input.page)
  const counted = page ? outline.all().filter((entry) => entry.page === page.id) : outline.all()
  const arrows = counted.filter(isArrow).length
  const head = [
    `${count(counted.length - arrows, 'shape')}, ${count(arrows, 'arrow')}${page ? ' on this page' : ''}, clock ${clock}.`,
  ]
  if (budget !== asked)
    head.push(`The budget is ${budget}, the ${budget > asked ? 'least' : 'most'} for one reply.`)
  if (input.since !== undefined && !history)
    head.push(`The journal does not reach clock ${input.since}, so this is the board as it is.`)
  if (!input.cursor && budget >= 2 * LEAST_BUDGET && (history ?? selection.listed).length > 0)
    head.push(lines.legend)
  if (!input.ids?.length && input.detail !== 'full' && selection.listed.some(({ card }) => card))
    head.push('A card has its title and summary; ids:[card] reads it whole.')

  const room = budget - reserved - estimateTokens(`${head.join(' ')}\n`)
  const readBody = (tokens: number): Body =>
    history
      ? readHistory(board, history, lines, input, tokens)
      : readShapes(board, selection, lines, input, tokens)

  const focus = focusOf(board, input, page)
  const readLead = (isSpelledOut: boolean): Lead =>
    leadOf(outline, pages, focus, {
      tokens: Math.min(room * SHARE.lead, room - LEAST_BODY),
      brief: lines,
      full: new Lines(outline, 'full', selection.listed, board),
      isSpelledOut,
    })
  let lead = focus.pins.length + focus.people.length > 0 ? readLead(false) : undefined
  let body = readBody(room - (lead?.tokens ?? 0))
  if (lead && body.cursor) {
    lead = readLead(true)
    body = readBody(room - lead.tokens)
  }

  const shown = new Map(lead?.shown)
  for (const [i, entry] of body.entries.entries()) {
    if (entry) shown.set(entry, shown.get(entry) || (lines.isWhole(entry) && !body.lines[i]!.endsWith(CUT)))
  }
  const text = [head.join(' '), ...(lead?.lines ?? []), ...body.lines].join('\n')
  return { text, clock, cursor: body.cursor, shown }
}

/** Pins and attention are left out when the caller filters or pages, having already chosen what to read. */
function focusOf(board: Readable, { ids, query, view, since, cursor }: Input<'scene'>, page?: TLPage): Focus {
  if (ids?.length || query || view || cursor || since !== undefined) return { pins: [], people: [] }
  const { pins, people } = board.focus()
  return {
    pins: pins.filter(({ entry }) => !page || entry.page === page.id),
    people: people.filter((person) => !page || person.page === page.id),
  }
}

interface Body {
  lines: string[]
  /** The shape for each of the first lines, or undefined for a removed shape. */
  entries: (Entry | undefined)[]
  cursor?: string
}

function readHistory(
  { outline }: Readable,
  changes: ShapeHistory[],
  lines: Lines,
  input: Input<'scene'>,
  room: number,
): Body {
  if (changes.length === 0) return { lines: [`Nothing has changed since clock ${input.since}.`], entries: [] }
  const start = offsetOf(changes, input.cursor)
  const described = changes
    .values()
    .drop(start)
    .map((change) => {
      const entry = outline.get(change.id)
      return describeChange(change, entry && lines.lineOf(entry, false))
    })
  const taken = fill(described, room - FOOTER_TOKENS).lines
  const end = start + taken.length
  const entries = changes.slice(start, end).map(({ id }) => outline.get(id))
  if (end >= changes.length) return { lines: taken, entries }
  const cursor = cursorAt(changes, end)
  return {
    lines: [...taken, `Left out: ${count(changes.length - end, 'change')}. Go on with cursor "${cursor}".`],
    entries,
    cursor,
  }
}

function readShapes(
  board: Readable,
  { listed, beyond, view }: Selection,
  lines: Lines,
  input: Input<'scene'>,
  room: number,
): Body {
  const { outline } = board
  const start = offsetOf(listed, input.cursor)
  const { lines: fitting, costs } = fill(linesOf(board, listed.slice(start), lines), room)
  const withArrows = (entries: Entry[]): Entry[] =>
    entries.flatMap((entry) => [entry, ...outline.arrowsOf(entry.id)])
  const lints = lintsOf(outline, new Set(withArrows(listed.slice(start, start + fitting.length))))
  const labelled = room > LEAST_BUDGET ? lints.map((lint) => `lint ${lint}`) : []
  const lintLines = fill(labelled, Math.max(40, room * SHARE.lints)).lines
  if (lintLines.length > 0 && lintLines.length < lints.length) lintLines.push('lint: and more')

  let left = room - sum(costs) - estimateTokens(lintLines.join('\n'))
  if (left >= 0 && start + fitting.length >= listed.length && beyond.length === 0) {
    const nothing = outline.all().length === 0 ? 'The board is empty.' : 'Nothing matches.'
    return {
      lines: listed.length === 0 ? [nothing] : [...fitting, ...lintLines],
      entries: listed.slice(start),
    }
  }

  // Skip the cluster summary when the caller is paging or asked for full detail: more lines are more useful.
  const isSummed = !input.cursor && (input.detail !== 'full' || beyond.length > 0)
  const clusterRoom = isSummed ? Math.floor(room * SHARE.clusters) : 0
  left -= FOOTER_TOKENS + clusterRoom
  while (left < 0 && fitting.length > 1) {
    fitting.pop()
    left += costs.pop()!
  }
  if (left < 0 && fitting.length > 0) fitting.splice(0, 1, ...fill(fitting, costs[0]! + left).lines)

  const end = start + fitting.length
  const rest = [...listed.slice(end), ...beyond]
  const cursor = end < listed.length ? cursorAt(listed, end) : undefined
  const most = Math.floor(clusterRoom / TOKENS_PER_CLUSTER)
  const onPage = rest.filter((entry) => entry.page === rest[0]!.page && !isInline(entry))
  const clusters =
    most > 0 && onPage.length > 0
      ? fill(clustersOf(outline, onPage, most, view && center(view)), clusterRoom).lines
      : []
  const ways = `${cursor ? `Go on with cursor "${cursor}", or read` : 'Read'} a part by view, ids, query or page.`
  const footer = rest.length > 0 ? [`Left out: ${count(rest.length, 'shape')}. ${ways}`] : []
  return {
    lines: [...fitting, ...lintLines, ...footer, ...clusters],
    entries: listed.slice(start, end),
    cursor,
  }
}

/** One item for each entry. A page's heading goes with its first shape. */
function* linesOf({ pages }: Readable, entries: Entry[], lines: Lines): Generator<string> {
  const open: string[] = []
  let page = pages.length > 1 ? undefined : pages[0]!.id
  for (const entry of entries) {
    const heading =
      entry.page === page ? '' : `page ${quote(pages.find(({ id }) => id === entry.page)!.name)}\n`
    page = entry.page
    open.length = open.indexOf(entry.parent) + 1
    yield heading + ' '.repeat(open.length) + lines.lineOf(entry, open.length > 0)
    open.push(entry.id)
  }
}
