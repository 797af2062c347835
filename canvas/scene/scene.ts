import type { TLPage, TLShapeId } from '@tldraw/tlschema'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { count, quote } from '../../protocol/wording.ts'
import { center } from '../geometry.ts'
import { lintsOf } from '../lints/lints.ts'
import { type Entry, isArrow } from '../outline/entry.ts'
import { requirePage } from '../outline/find-page.ts'
import type { Outline } from '../outline/outline.ts'
import { describeChange, type ShapeHistory } from './changes.ts'
import { clustersOf } from './clusters.ts'
import { isInline, Lines } from './lines.ts'
import { cursorAt, fill, offsetOf } from './paging.ts'
import { select, selectChanges, type Selection } from './select.ts'
import { estimateTokens } from './tokens.ts'

/** What a reading is made from. */
export interface Readable {
  outline: Outline
  pages: TLPage[]
  clock: number
  authorOf(id: TLShapeId): string
  /** Nothing if the journal no longer reaches that far back. */
  historySince(clock: number): ShapeHistory[] | undefined
}

/** Enough for the first line, one shape and the way to the rest. */
const LEAST_BUDGET = 100
const FOOTER_TOKENS = 40
/** The most of a budget that goes to counting what is not listed, and to lints. */
const SHARE = { clusters: 0.3, lints: 0.08 }
const TOKENS_PER_CLUSTER = 30

/** Reads a board as text, within a budget of tokens. */
export function readScene(board: Readable, input: Input<'scene'>): Output<'scene'> {
  const { outline, pages, clock } = board
  const asked = input.budget ?? LIMITS.sceneTokens
  const budget = Math.min(Math.max(asked, LEAST_BUDGET), LIMITS.replyTokens)
  const journalled = input.since === undefined ? undefined : board.historySince(input.since)
  const history = journalled && selectChanges(outline, pages, journalled, input)
  const selection = history ? { listed: [], beyond: [] } : select(outline, pages, input)
  const lines = new Lines(
    outline,
    input.ids?.length ? 'all' : (input.detail ?? 'brief'),
    selection.listed,
    board.authorOf,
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

  const room = budget - estimateTokens(`${head.join(' ')}\n`)
  const body = history
    ? readHistory(board, history, lines, input, room)
    : readShapes(board, selection, lines, input, room)
  return { text: [head.join(' '), ...body.lines].join('\n'), clock, cursor: body.cursor }
}

interface Body {
  lines: string[]
  cursor?: string
}

function readHistory(
  { outline }: Readable,
  changes: ShapeHistory[],
  lines: Lines,
  input: Input<'scene'>,
  room: number,
): Body {
  if (changes.length === 0) return { lines: [`Nothing has changed since clock ${input.since}.`] }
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
  if (end >= changes.length) return { lines: taken }
  const cursor = cursorAt(changes, end)
  return {
    lines: [...taken, `Left out: ${count(changes.length - end, 'change')}. Go on with cursor "${cursor}".`],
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
  const lintLines =
    lints.length > 0 && room > LEAST_BUDGET
      ? fill(
          lints.map((lint) => `lint ${lint}`),
          Math.max(40, room * SHARE.lints),
        ).lines
      : []
  if (lintLines.length > 0 && lintLines.length < lints.length) lintLines.push('lint: and more')

  let left = room - costs.reduce((sum, cost) => sum + cost, 0) - estimateTokens(lintLines.join('\n'))
  if (left >= 0 && start + fitting.length >= listed.length && beyond.length === 0) {
    const nothing = outline.all().length === 0 ? 'The board is empty.' : 'Nothing matches.'
    return { lines: listed.length === 0 ? [nothing] : [...fitting, ...lintLines] }
  }

  // A reader who asked for every word, or is already paging, wants the next lines rather than a summary.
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
  return { lines: [...fitting, ...lintLines, ...footer, ...clusters], cursor }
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
