import { createTestHarness } from 'wrangler'
import { ROOT } from '../../scripts/paths.ts'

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
