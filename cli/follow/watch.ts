import { basename, dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type FSWatcher, watch } from 'chokidar'
import { failureOf } from '../failure.ts'
import { warn } from '../terminal.ts'
import type { Follower } from './follower.ts'
import { ignoredIn, isLeftOut, type Roots } from './listing.ts'
import { runPass } from './pass.ts'

/** Milliseconds to wait after an event, so that all the writes of a save or a checkout go in one pass. */
const SETTLE = 100
const RETRY = 1000
/**
 * Scan again after this long, since chokidar can miss a write that closely follows another. Network drives
 * send no events.
 */
const RESCAN_DELAY = 1000
const LONGEST_REST = 30_000

/** A named file is watched through its folder, so that replacing or renaming it is seen too. */
async function watchRoots({ folders, files }: Roots, onChange: () => void): Promise<FSWatcher[]> {
  const ignored = new Set(folders.flatMap(ignoredIn))
  const parents = [...new Set([...files].map((file) => dirname(file)))]
  const options = { ignoreInitial: true, followSymlinks: false }
  const watchers = [
    ...folders.map((folder) =>
      watch(folder, {
        ...options,
        ignored: (path) => path !== folder && (isLeftOut(basename(path)) || ignored.has(path)),
      }),
    ),
    ...parents.map((parent) => watch(parent, { ...options, depth: 0 })),
  ]
  await Promise.all(
    watchers.map((watcher) => {
      watcher
        .on('all', onChange)
        .on('error', (error) => warn(`Changes may be seen late: ${(error as Error).message}`))
      return new Promise<void>((resolve) => watcher.once('ready', resolve))
    }),
  )
  return watchers
}

/**
 * Keeps cards current until the process ends. A file event only triggers a pass, which compares the files
 * with the cards, so it does not matter how an editor saves or in which order events come.
 */
export async function keepFollowing(follower: Follower, onReady: (files: number) => void): Promise<never> {
  let changed = new AbortController()
  const watchers = await watchRoots(follower.roots, () => changed.abort())
  for (let isReady = false, isAway = false; ;) {
    let rest = changed.signal.aborted ? RESCAN_DELAY : LONGEST_REST
    changed = new AbortController()
    try {
      const files = await runPass(follower)
      if (!isReady) onReady(files)
      isReady = true
      isAway = false
      rest = Math.max(0, Math.min(rest, follower.backoff.nextDue - Date.now()))
    } catch (error) {
      if (failureOf(error).exit !== 'unreachable') {
        await Promise.all(watchers.map((watcher) => watcher.close()))
        throw error
      }
      if (!isAway) warn('The server does not answer. Waiting for it.')
      isAway = true
      rest = RETRY
    }
    await sleep(rest, undefined, { signal: changed.signal }).catch(() => {})
    await sleep(SETTLE)
  }
}
