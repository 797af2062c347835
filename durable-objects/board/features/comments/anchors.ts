import type { TLShape, TLShapeId } from 'tldraw'
import { requirePage } from '../../../../canvas/outline/find-page.ts'
import { indexOfLine, linesOfCard, type CardLine } from '../../../../cards/commented-lines.ts'
import { isCard, labelOf } from '../../../../cards/record.ts'
import type { Anchor } from '../../../../protocol/metadata.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { chosenNameOf } from '../../../../protocol/shape-names.ts'
import { clip, count, quote, some, someQuoted } from '../../../../protocol/wording.ts'
import { textOf } from '../../core/long-texts.ts'
import { linksTo } from '../../core/shape-links.ts'
import type { CommentsDeps } from './deps.ts'
import type { Thread } from './threads.ts'

/** Where a thread is: on a shape, on a line of a card, or at a point. */

type Place = Omit<Input<'addComment'>, 'text' | 'replyTo'>

const LABEL_LENGTH = 60

export const shapeOf = ({ records }: CommentsDeps, { shape }: Anchor): TLShape | undefined =>
  shape ? (records.get(shape) as TLShape | undefined) : undefined

export const isRemoved = ({ records }: CommentsDeps, { shape, page }: Anchor): boolean =>
  !records.get(shape ?? page!)

/** A file may have a thread on a shape that this board has never had. */
export const shapeNameOf = ({ shapes }: CommentsDeps, shape: string): string | undefined =>
  shapes.row(shape as TLShapeId) ? shapes.nameOf(shape as TLShapeId) : chosenNameOf(shape as TLShapeId)

export const shapeLabelOf = (shape: TLShape): string | undefined =>
  clip((isCard(shape) ? labelOf(shape) : textOf(shape)).replace(/\s+/g, ' ').trim(), LABEL_LENGTH) ||
  undefined

/** Throws unless the place is on the board. */
export async function anchorAt(
  deps: CommentsDeps,
  { shape, line, path, side, x, y, page }: Place,
): Promise<Anchor> {
  if ((x === undefined) !== (y === undefined))
    throw new Problem('bad_input', 'missing. A point has both `x` and `y`.', x === undefined ? 'x' : 'y')
  if (line === undefined && (path !== undefined || side))
    throw new Problem('bad_input', 'missing. `path` and `side` go with a line.', 'line')
  const point = x === undefined ? undefined : { x: Math.round(x) + 0, y: Math.round(y!) + 0 }

  if (shape === undefined) {
    if (line) throw new Problem('bad_input', 'missing. Say which card the line is in.', 'shape')
    if (!point)
      throw new Problem(
        'bad_input',
        'Say what the comment is on: a `shape`, a point with `x` and `y`, or a thread with `replyTo`.',
      )
    const pages = deps.records.pages()
    return { page: (page === undefined ? pages[0]! : requirePage(pages, page)).id, ...point }
  }

  const { id, record } = (await linksTo(deps, [shape], 'shape'))[0]!
  if (!line) return { shape: record, ...point }
  const card = deps.records.get(record)
  if (!isCard(card)) throw new Problem('bad_input', `${quote(id)} is not a card, so it has no lines.`, 'line')
  const lines = linesOfCard(card.type, await deps.texts.of(card))
  if (card.type === 'diff') return { shape: record, ...requireDiffLine(lines, { line, path, side }) }
  if (path !== undefined || side)
    throw new Problem('bad_input', `it is for a diff, and ${quote(id)} is not one.`, side ? 'side' : 'path')
  if (line > lines.length)
    throw new Problem('bad_input', `${quote(id)} has only ${count(lines.length, 'line')}.`, 'line')
  return { shape: record, ...lines[line - 1] }
}

/** `3-9, 40-46` */
function rangesOf(lines: CardLine[]): string {
  const numbers = new Set(lines.map(({ line }) => line))
  const ends = [...numbers].filter((n) => !numbers.has(n + 1))
  const starts = [...numbers].filter((n) => !numbers.has(n - 1))
  return some(
    starts.map((start, i) => (start === ends[i] ? `${start}` : `${start}-${ends[i]}`)),
    10,
  )
}

function requireDiffLine(all: CardLine[], { line, path, side = 'new' }: Place): CardLine {
  const pathsOf = (lines: CardLine[]): string =>
    someQuoted([...new Set(lines.map((each) => each.path!))], 10, 200)
  const inFile = all.filter((each) => each.path === (path ?? each.path))
  if (inFile.length === 0 && all.length > 0)
    throw new Problem(
      'bad_input',
      `the diff has no lines of ${quote(path!, 200)}. It has ${pathsOf(all)}.`,
      'path',
    )

  const onSide = inFile.filter((each) => each.side === side)
  const found = onSide.filter((each) => each.line === line)
  if (new Set(found.map((each) => each.path)).size > 1)
    throw new Problem('bad_input', `missing. Line ${line} is in ${pathsOf(found)}.`, 'path')
  if (found[0]) return found[0]

  const what = side === 'old' ? 'removed line' : 'line'
  const isOneFile = new Set(onSide.map((each) => each.path)).size === 1
  const choices = isOneFile ? ` It has ${rangesOf(onSide)} of ${pathsOf(onSide)}.` : ''
  throw new Problem('bad_input', `the diff has no ${what} ${line}.${choices}`, 'line')
}

/** For each thread on a line of a card that is still there, the line's number now, or undefined if it has changed. */
export async function currentLines(
  deps: CommentsDeps,
  threads: Thread[],
): Promise<Map<Thread, number | undefined>> {
  const numbers = new Map<Thread, number | undefined>()
  const onLines = threads.filter(({ anchor }) => anchor.line)
  for (const own of Map.groupBy(onLines, ({ anchor }) => anchor.shape).values()) {
    const shape = shapeOf(deps, own[0]!.anchor)
    if (!shape) continue
    const lines = isCard(shape) ? linesOfCard(shape.type, await deps.texts.of(shape)) : []
    for (const thread of own) numbers.set(thread, lines[indexOfLine(lines, thread.anchor)]?.line)
  }
  return numbers
}
