import { SHORTEST_SECRET } from '../../protocol/session.ts'
import { Failure } from '../failure.ts'
import { settingsOf } from '../settings.ts'

/** Call it before a project's server is started. */
export function refuseShortSecret(root: string): void {
  const secret = settingsOf(root).OWNER_SECRET
  if (secret === undefined || secret.trim().length >= SHORTEST_SECRET) return
  throw new Failure(
    'usage',
    `OWNER_SECRET has fewer than ${SHORTEST_SECRET} characters and could be guessed, so the server was not started. Set a longer one, in the environment or in .dev.vars: \`openssl rand -hex 24\` makes one.`,
  )
}
