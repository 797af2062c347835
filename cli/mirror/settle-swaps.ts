import { existsSync, readFileSync, renameSync } from 'node:fs'
import { isProblem } from '../../protocol/problem.ts'
import type { Project } from '../project.ts'
import { hashOf, nameFor, pathOf, readFile, shown, stemOf } from './folder.ts'
import type { Pass } from './pass.ts'
import { endSwap, identityOf, removeSwapsFolderIfEmpty, type Swap, swapsOf } from './swap-folder.ts'
import { swap, tryLink } from './swap.ts'

/** Milliseconds to watch a replaced file, since an editor that had it open may still write to it. */
export const WATCH_TIME = 60_000

type Context = Pick<Pass, 'project' | 'state' | 'news'>

const hashAt = (path: string): string | undefined =>
  existsSync(path) ? hashOf(readFileSync(path)) : undefined

/** Undoes interrupted swaps, and restores any replaced file that has been written since. */
export function settleSwaps(context: Context): void {
  const { project } = context
  const swaps = swapsOf(project)
  for (const each of swaps) if (existsSync(each.taken)) undoUnlessDone(project, each)
  for (const each of swaps) {
    const { from, replaced, at } = each
    const isOld = Math.abs(Date.now() - at) > WATCH_TIME
    if (from && existsSync(replaced)) {
      if (!isOld && identityOf(replaced) === from.identity) continue
      if (hashAt(replaced) !== from.hash) bringBack(context, replaced, from.name, swaps)
      else if (!isOld) continue
    }
    endSwap(each)
  }
  removeSwapsFolderIfEmpty(project)
}

function undoUnlessDone(project: Project, killed: Swap): void {
  const { from, to, taken, replaced } = killed
  const isDone = to && hashAt(pathOf(project, to.name)) === to.hash
  if (!isDone && from && tryLink(project, taken, from.name)) endSwap(killed)
  else renameSync(taken, replaced)
}

/** Restores a replaced file: over the current one if the mirror wrote that, or else beside it under a new name. */
function bringBack({ project, state, news }: Context, source: string, name: string, swaps: Swap[]): void {
  const hash = hashOf(readFileSync(source))
  const standing = readFile(project, name)
  if (standing?.hash === hash) return
  if (!standing || swaps.some(({ to }) => to?.hash === standing.hash)) {
    try {
      swap(project, standing, { name, hash, source })
      // Mark both sides as changed, since the file's writer never saw the board's last save.
      for (const base of Object.values(state.bases))
        if (base.name === name) Object.assign(base, { digest: '', updatedAt: '' })
      return
    } catch (error) {
      if (!isProblem(error, 'stale')) throw error
    }
  }
  const beside = nameFor(`${stemOf(name)} recovered`, (free) => tryLink(project, source, free))
  news.push(`Two programs wrote ${shown(name)} while it was being saved. One version is in ${shown(beside)}.`)
}
