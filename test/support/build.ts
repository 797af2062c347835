import { execFileSync } from 'node:child_process'
import { fromRoot } from '../../scripts/paths.ts'

/** Tests run what is built, so a stale build would test old code. Vitest's NODE_ENV must not get into it. */
export function setup() {
  const env = { ...process.env, NODE_ENV: undefined }
  execFileSync(process.execPath, [fromRoot('scripts/build.ts')], { stdio: 'inherit', env })
}
