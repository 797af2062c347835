import { setTimeout as sleep } from 'node:timers/promises'
import type { Project } from '../project.ts'
import type { Ready } from '../server/claim.ts'
import { codeWatcherFor } from '../sources/watch-code.ts'
import { warn } from '../terminal.ts'
import { syncMirror } from './sync.ts'

const INTERVAL = 1000
/** Rest this many times as long as a pass took. An export blocks its board, so a large one is saved less often. */
const REST_PER_WORK = 5
const LONGEST_REST = 15_000

/** Keeps boards and files in sync until `finish`. Resolves after the first pass. */
export async function keepMirror(project: Project, server: Ready): Promise<{ finish(): Promise<void> }> {
  let lastTrouble = ''
  const flagChangedCode = codeWatcherFor(project, server)
  const pass = async (isThorough: boolean): Promise<void> => {
    try {
      for (const line of (await syncMirror(project, server, { isThorough })).news) warn(line)
      lastTrouble = ''
    } catch (error) {
      // The boards are safe in the server's storage, so it goes on without their files.
      const trouble = `The boards' files are not being saved: ${(error as Error).message}`
      if (trouble !== lastTrouble) warn((lastTrouble = trouble))
    }
  }

  await pass(false)
  const finishing = new AbortController()
  const loop = (async () => {
    for (let rest = INTERVAL; !finishing.signal.aborted;) {
      await sleep(rest, undefined, finishing).catch(() => {})
      const start = performance.now()
      await pass(false)
      // A file or a board may be going away just now. The next round sees it as it ends up.
      await flagChangedCode().catch(() => {})
      rest = Math.min(LONGEST_REST, Math.max(INTERVAL, REST_PER_WORK * (performance.now() - start)))
    }
    await pass(true)
  })()
  return {
    finish() {
      finishing.abort()
      return loop
    },
  }
}
