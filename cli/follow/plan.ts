import { existsSync, readdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { LIMITS } from '../../protocol/limits.ts'
import { Failure } from '../failure.ts'
import { cardOn, idFor } from './board.ts'
import { type Content, contentOf } from './content.ts'
import { isDiagram } from './diagrams.ts'
import type { Follower } from './follower.ts'
import { importsIn } from './imports/languages.ts'
import { find, type Found, isLeftOut, isUnder, list } from './listing.ts'
import { matchRenames } from './renames.ts'
import type { Card } from './state.ts'

/** What one card is to become. */
export interface Change {
  card: Card
  before?: Card
  /** Missing if the file is deleted. */
  file?: Found & Content
  /** The board does not have the card. */
  isNew: boolean
}

export interface Plan {
  changes: Change[]
  /** The changed files that show as diagrams. One gets no card, which would hold its secrets. */
  diagrams: (Found & Content)[]
  /** The paths that this command follows. */
  paths: Set<string>
}

/** Milliseconds to wait before treating a file as deleted. Some editors save by moving the old file away first. */
const SAVE_GRACE = 300

/** If a file named on the command line was renamed within its folder, follows the new name too. */
function trackNamed({ connection: { project }, roots }: Follower, orphans: Card[]): void {
  for (const { path, identity } of orphans) {
    const absolute = resolve(project.root, path)
    const folder = dirname(absolute)
    if (!roots.files.has(absolute) || !existsSync(folder)) continue
    const siblings = readdirSync(folder)
      .filter((name) => !isLeftOut(name))
      .flatMap((name) => find(project.root, join(folder, name)))
    for (const sibling of siblings) if (sibling.identity === identity) roots.files.add(sibling.absolute)
  }
}

/** The files that are there, and the cards of those that are not. */
async function survey(
  follower: Follower,
  cards: Card[],
): Promise<{ files: Map<string, Found>; orphans: Card[] }> {
  const { roots } = follower
  const { root } = follower.connection.project
  const orphansNow = (): Card[] =>
    cards.filter(({ path }) => {
      const absolute = resolve(root, path)
      const isOurs = roots.files.has(absolute) || roots.folders.some((folder) => isUnder(folder, absolute))
      return isOurs && find(root, absolute, true).length === 0
    })
  const files = list(root, roots)
  const orphans = orphansNow()
  if (orphans.every(({ isDeleted }) => isDeleted)) return { files, orphans }
  await sleep(SAVE_GRACE)
  trackNamed(follower, orphansNow())
  return { files: list(root, roots), orphans: orphansNow() }
}

export const tooMany = (files: number): Failure =>
  new Failure(
    'failed',
    `There are ${files} files to follow, and the limit is ${LIMITS.followedFiles}. Name fewer, or smaller folders.`,
  )

export async function planChanges(follower: Follower, cards: Card[]): Promise<Plan> {
  const { board, seen, absent, backoff } = follower
  const { files, orphans } = await survey(follower, cards)
  const byPath = new Map(cards.map((card) => [card.path, card]))

  const fresh = [...files.keys()].filter((path) => !byPath.has(path))
  const excess = files.size > LIMITS.followedFiles ? fresh.slice(LIMITS.followedFiles - files.size) : []
  if (excess.length > 0) backoff.add('.', tooMany(files.size))
  for (const path of excess) files.delete(path)

  const touched = [...files.values()].flatMap((file) => {
    const isCurrent = seen.get(file.path) === file.stamp && !byPath.get(file.path)?.isDeleted
    if (isCurrent || backoff.isBackingOff(file.path, file.stamp)) return []
    try {
      return { ...file, ...contentOf(file) }
    } catch (error) {
      backoff.add(file.path, error, file.stamp)
      return []
    }
  })
  const renames = matchRenames(
    orphans,
    touched.filter(({ path }) => !byPath.has(path)),
  )
  const taken = new Set(cards.map(({ id }) => id))
  const changes: Change[] = []

  const diagrams: Plan['diagrams'] = []
  for (const file of touched) {
    const { path, digest, identity, text, stamp } = file
    const before = byPath.get(path) ?? renames.get(path)
    if (await isDiagram(follower, path, file)) diagrams.push(file)
    if (!before && diagrams.includes(file)) continue
    const onBoard = before && !before.isMedia ? await cardOn(board, before.id) : undefined
    // The board can stop a card from following, but never choose a file to be read.
    if (onBoard && !onBoard.options.follows) {
      if (!absent.has(onBoard.id)) follower.tell({ event: 'released', path, id: onBoard.id })
      absent.add(onBoard.id)
      seen.set(path, stamp)
      continue
    }
    const { id, isNew } = before
      ? { id: before.id, isNew: !onBoard && !before.isMedia }
      : await idFor(board, path, taken)
    taken.add(id)
    if (before && !isNew && before.path === path && before.digest === digest && !before.isDeleted) {
      before.identity = identity
      seen.set(path, stamp)
      backoff.clear(path)
      continue
    }
    // A card that was removed took its arrows with it.
    if (isNew)
      for (const other of cards) other.arrows = other.id === id ? [] : other.arrows.filter((to) => to !== id)
    const imports = importsIn(path, text ?? '')
    const card = {
      id,
      path,
      digest,
      identity,
      imports,
      isDeleted: false,
      isMedia: false,
      arrows: before?.arrows ?? [],
    }
    changes.push({ card, before, file, isNew })
  }

  const renamed = new Set(renames.values())
  for (const before of orphans) {
    if (before.isDeleted || renamed.has(before) || backoff.isBackingOff(before.path)) continue
    const isNew = !(await cardOn(board, before.id))?.options.follows
    changes.push({ card: { ...before, isDeleted: true, imports: [] }, before, isNew })
  }
  return { changes, diagrams, paths: new Set([...files.keys(), ...orphans.map(({ path }) => path)]) }
}
