import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import { createTestHarness } from 'wrangler'
import { ROOT } from '../../scripts/paths.ts'

// Vitest gives a worker half a second to end, and one harness can spend it all on deleting its storage.
const children: ChildProcess[] = []
subscribe('child_process', ({ process: child }) => children.push(child))
process.prependListener('SIGTERM', () => children.forEach((child) => child.kill('SIGKILL')))

/** Both built Workers in workerd, with empty storage. */
export async function startHarness(vars: Record<string, string>) {
  const harness = createTestHarness({
    root: ROOT,
    workers: [{ configPath: 'wrangler.toml', vars }, { configPath: 'studio/wrangler.toml' }],
  })
  return { harness, origin: (await harness.listen()).url.origin }
}

/** One server for all the files that this process runs, so a test makes boards of its own. It ends with the process. */
export const { harness, origin } = await startHarness({ LOCAL_MODE: 'true' })
