import { posix } from 'node:path'
import { diagramNameOf } from '../../protocol/file-formats.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { ShapeInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { arrowChanges, type Link } from './arrows.ts'
import { arrowIdOf, cardOn, titleOf } from './board.ts'
import { BATCH_BYTES, type Content, sizeOf } from './content.ts'
import { redrawDiagram } from './diagrams.ts'
import type { Follower } from './follower.ts'
import type { Found } from './listing.ts'
import { type Change, planChanges } from './plan.ts'
import { type Card, changeCards } from './state.ts'

/** The height of a long file's card. It scrolls, which keeps the graph compact. */
const HEIGHT = 360
const SHORT_LINES = 14

interface Pass extends Follower {
  cards: Card[]
  paths: Set<string>
  save(): void
}

function shapeOf({ card: { id, path }, file, isNew }: Change): ShapeInput {
  if (!file) return { id, title: `${titleOf(path)} (deleted)` }
  const { type, text = '' } = file
  const isLong = type !== 'chart' && text.split('\n', SHORT_LINES + 1).length > SHORT_LINES
  return { id, type, text, title: titleOf(path), follows: path, ...(isNew && isLong && { h: HEIGHT }) }
}

const arrowOf = ({ from, to }: Link): Link & { id: string } => ({ id: arrowIdOf(from, to), from, to })

/** Records that the server has accepted a change. */
function record(pass: Pass, { card, before, file, isNew }: Change, repairs: string[] = []): void {
  const { id, path } = card
  const from = before && before.path !== path ? before.path : undefined
  const event = !file ? 'deleted' : isNew ? 'created' : from ? 'renamed' : 'updated'
  if (before) Object.assign(before, card, { arrows: before.arrows })
  else pass.cards.push(card)
  if (file) pass.seen.set(card.path, file.stamp)
  pass.absent.delete(card.id)
  pass.backoff.clear(card.path)
  const own = repairs
    .filter((repair) => repair.startsWith(`${id}: `))
    .map((repair) => repair.slice(id.length + 2))
  pass.tell({ event, path, id, from, ...(own.length > 0 && { repairs: own }) })
}

function recordLinks({ cards }: Pass, added: Link[], removed: Link[]): void {
  const byId = new Map(cards.map((card) => [card.id, card]))
  for (const { from, to } of added) byId.get(from)!.arrows.push(to)
  for (const { from, to } of removed)
    byId.get(from)!.arrows = byId.get(from)!.arrows.filter((id) => id !== to)
}

/** The server reads what is not plain text, and makes an image, a file card or a card of text from it. */
async function sendFile(pass: Pass, change: Change): Promise<void> {
  const { id: board, call } = pass.board
  const { id, path } = change.card
  // Import these as code. As drawings they would become shapes that a later change could not replace.
  const kind = /\.(mmd|mermaid|tldr)$/i.test(path) ? 'code' : undefined
  const file = new Blob([change.file!.bytes])
  const { repairs } = await call('import', {
    board,
    id,
    kind,
    name: posix.basename(path),
    follows: path,
    file,
  })
  const card = await cardOn(pass.board, id)
  if (card && card.title !== titleOf(path))
    await call('draw', { board, shapes: [{ id, title: titleOf(path) }] })
  record(pass, { ...change, card: { ...change.card, isMedia: !card } }, repairs)
}

async function sendDiagram(pass: Pass, file: Found & Content): Promise<void> {
  const { path, stamp } = file
  await redrawDiagram(pass, path, file)
  if (pass.cards.some((card) => card.path === path)) return
  pass.seen.set(path, stamp)
  pass.backoff.clear(path)
  pass.tell({ event: 'updated', path, id: diagramNameOf(path) })
}

/** Draws cards in one call, with the arrows of those that are new, so that they are laid out as a graph. */
async function sendTexts(
  pass: Pass,
  changes: Change[],
  mostArrows = LIMITS.batchShapes - changes.length,
): Promise<void> {
  if (changes.length === 0) return
  const { id: board, call } = pass.board
  const inBatch = new Set(changes.map(({ card }) => card.id))
  const fresh = new Set(changes.filter(({ isNew }) => isNew).map(({ card }) => card.id))
  const after = [...pass.cards.filter(({ id }) => !inBatch.has(id)), ...changes.map(({ card }) => card)]
  const wanted = arrowChanges(pass.connection.project.root, after, pass.paths).added
  const links = await drawable(
    pass,
    wanted.filter(({ from, to }) => fresh.has(from) || fresh.has(to)),
    inBatch,
  )
  const sent = links.slice(0, mostArrows)
  try {
    const { repairs } = await call('draw', { board, shapes: changes.map(shapeOf), arrows: sent.map(arrowOf) })
    for (const change of changes) record(pass, change, repairs)
    recordLinks(pass, sent, [])
    pass.save()
  } catch (error) {
    if (!(error instanceof Problem) || error.code === 'unavailable') throw error
    // A call is refused as a whole, so the others go again without the card at fault.
    const named = changes[Number(/^shapes\[(\d+)\]/.exec(error.field ?? '')?.[1])]
    // On a page that has no room for both, cards come before arrows.
    if (!named && error.code === 'too_large' && sent.length > 0)
      return sendTexts(pass, changes, sent.length >> 3)
    const culprit = named ?? (changes.length === 1 ? changes[0] : undefined)
    if (culprit) pass.backoff.add(culprit.card.path, error, culprit.file?.stamp)
    const rest = changes.filter((change) => change !== culprit)
    const half = culprit ? rest.length : rest.length >> 1
    await sendTexts(pass, rest.slice(0, half))
    await sendTexts(pass, rest.slice(half))
  }
}

/** The links whose cards are both on the board, or about to be. */
async function drawable({ board, absent }: Pass, links: Link[], sure = new Set<string>()): Promise<Link[]> {
  for (const id of new Set(links.flatMap(({ from, to }) => [from, to])))
    if (!sure.has(id) && !absent.has(id) && !(await cardOn(board, id))) absent.add(id)
  return links.filter(({ from, to }) => [from, to].every((id) => sure.has(id) || !absent.has(id)))
}

/** Brings the arrows from these cards up to date. A call is refused as a whole, so it is halved until one card is at fault. */
async function sendArrows(
  pass: Pass,
  cards: Card[],
  all: Record<'added' | 'removed', Link[]>,
): Promise<void> {
  const { id: board, call } = pass.board
  const ids = new Set(cards.map(({ id }) => id))
  const [added = [], removed = []] = [all.added, all.removed].map((links) =>
    links.filter(({ from }) => ids.has(from)),
  )
  if (added.length + removed.length === 0) return
  try {
    await call('draw', { board, arrows: added.map(arrowOf), remove: removed.map((link) => arrowOf(link).id) })
    recordLinks(pass, added, removed)
    pass.save()
  } catch (error) {
    if (!(error instanceof Problem) || error.code === 'unavailable') throw error
    if (error.code === 'too_large' && added.length > 0) {
      // A full page is no single card's fault. Still send the removals, which make room for the next try.
      pass.backoff.add(NEW_ARROWS, error)
      return sendArrows(pass, cards, { added: [], removed })
    }
    if (cards.length === 1) return pass.backoff.add(arrowsOf(cards[0]!), error)
    await sendArrows(pass, cards.slice(0, cards.length >> 1), all)
    await sendArrows(pass, cards.slice(cards.length >> 1), all)
  }
}

const NEW_ARROWS = 'the new arrows'
const arrowsOf = ({ path }: Card): string => `the arrows of ${path}`

function batchesOf(changes: Change[]): Change[][] {
  const batches: Change[][] = []
  let bytes = Infinity
  for (const change of changes) {
    const size = sizeOf(shapeOf(change))
    if (bytes + size > BATCH_BYTES || batches.at(-1)!.length === LIMITS.batchCards) {
      batches.push([])
      bytes = 0
    }
    batches.at(-1)!.push(change)
    bytes += size
  }
  return batches
}

/** Brings the board up to date with the files, and gives the number of them that it shows. */
export function runPass(follower: Follower): Promise<number> {
  return changeCards(follower.connection, follower.board.id, async (cards, save) => {
    const start = Date.now()
    const { changes, diagrams, paths } = await planChanges(follower, cards)
    const pass: Pass = { ...follower, cards, paths, save }
    const isUntitled = ({ file, isNew }: Change): boolean => !file && isNew
    const isBinary = ({ file }: Change): boolean => file !== undefined && file.text === undefined

    for (const change of changes.filter(isUntitled)) record(pass, change)
    for (const batch of batchesOf(changes.filter((change) => !isUntitled(change) && !isBinary(change))))
      await sendTexts(pass, batch)
    for (const change of changes.filter(isBinary))
      await sendFile(pass, change).catch((error: unknown) =>
        pass.backoff.add(change.card.path, error, change.file!.stamp),
      )
    for (const file of diagrams)
      await sendDiagram(pass, file).catch((error: unknown) => pass.backoff.add(file.path, error, file.stamp))
    const { added, removed } = arrowChanges(pass.connection.project.root, cards, paths)
    await sendArrows(
      pass,
      cards.filter((card) => !pass.backoff.isBackingOff(arrowsOf(card))),
      { added: pass.backoff.isBackingOff(NEW_ARROWS) ? [] : await drawable(pass, added), removed },
    )
    follower.backoff.settle(start)
    const shown = [...cards.filter(({ isDeleted }) => !isDeleted), ...diagrams].map(({ path }) => path)
    return new Set(shown.filter((path) => paths.has(path))).size
  })
}
