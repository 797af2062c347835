import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { textOf } from './files.ts'

/** The variables that the worker reads. Nothing else in the environment reaches it. */
const NAMES = [
  'OWNER_SECRET',
  'OIDC_ISSUER',
  'OIDC_CLIENT_ID',
  'OIDC_CLIENT_SECRET',
  'OIDC_ALLOW',
  'TLDRAW_LICENSE_KEY',
  'OUTBOUND_ALLOW',
  'EMBED_ORIGINS',
  'PUBLIC_URL',
  'LOG_REQUESTS',
  'DAILY_TOKENS',
  'MODEL',
  'MODEL_API_KEY',
  'MODEL_BASE_URL',
  'IMAGE_MODEL',
  'IMAGE_API_KEY',
  'IMAGE_BASE_URL',
] as const

export type Settings = Partial<Record<(typeof NAMES)[number], string>>

/** From the environment, or else from the project's `.dev.vars`. An empty one is not set. */
export function settingsOf(root: string): Settings {
  const file = join(root, '.dev.vars')
  const all = { ...(existsSync(file) && parseEnv(textOf(readFileSync(file), file))), ...process.env }
  return Object.fromEntries(NAMES.flatMap((name) => (all[name] ? [[name, all[name]]] : [])))
}
