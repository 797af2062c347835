import { linkSync, lstatSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import type { Project } from '../project.ts'
import { type BoardFile, hasCode, justChanged, pathOf, stampOf } from './folder.ts'
import { beginSwap, endSwap, identityOf, type Swap } from './swap-folder.ts'

/**
 * The only way that the mirror changes `boards/`. git and editors take no lock, and a check before a rename
 * would race, so no step here can overwrite or delete a file. The old one is moved aside and only then
 * checked, and the new one is hard-linked into place, which fails if the name is taken. `settleSwaps` cleans
 * up afterwards.
 */

/** Gives a file a name in `boards/`, unless that is taken. */
export function tryLink(project: Project, source: string, name: string): boolean {
  try {
    linkSync(source, pathOf(project, name))
    return true
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false
    throw error
  }
}

/** A new text, or a file that is already on disk. */
type Incoming = { name: string; hash: string } & ({ text: string } | { source: string })

/** Takes away `from` and puts `to` in place. Fails as `stale` if another program has written either. */
export function swap(project: Project, from: BoardFile | undefined, to: Incoming | undefined): void {
  const path = from && pathOf(project, from.name)
  const identity = path && identityOf(path)
  const begun = beginSwap(project, {
    from: from && { name: from.name, hash: from.hash, identity },
    to: to && { name: to.name, hash: to.hash },
  })
  if (to && 'text' in to) writeFileSync(begun.draft, to.text, { flush: true })
  const isDone =
    (!from || takeAside(project, from, begun)) &&
    (!to || tryLink(project, 'text' in to ? begun.draft : to.source, to.name))
  const isTaken = lstatSync(begun.taken, { throwIfNoEntry: false }) !== undefined
  if (!isTaken || (!isDone && tryLink(project, begun.taken, from!.name))) endSwap(begun)
  else renameSync(begun.taken, begun.replaced)
  rmSync(begun.draft, { force: true })
  if (!isDone) throw justChanged((from ?? to)!.name)
}

/** Moves the old file aside. Returns whether it is still the file that was read. */
function takeAside(project: Project, { name, stamp }: BoardFile, { taken, from }: Swap): boolean {
  const path = pathOf(project, name)
  if (stampOf(path) !== stamp) return false
  try {
    renameSync(path, taken)
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return false
    throw error
  }
  return identityOf(taken) === from?.identity
}
