import { homedir } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { LIMITS } from '../protocol/limits.ts'
import { quote } from '../protocol/wording.ts'
import { clientOf, signIn, withToken } from './caller.ts'
import { failureOf } from './failure.ts'
import { readNote, writeNote } from './files.ts'
import { withLock } from './lock.ts'
import { isOwnServer, type Target } from './owner-secret.ts'
import { isShared, makeDataFolder, ownDataOf } from './project.ts'
import { warn } from './terminal.ts'

/** Creates and stores editor tokens for agents on a hosted server, when the user has given only OWNER_SECRET. */

const DAY_SECONDS = 24 * 60 * 60
/** A token is replaced this long before it expires, so that it does not expire during a session. */
const RENEWAL_DAYS = 14

const tokensSchema = z.record(z.string(), z.object({ token: z.string(), renewAt: z.number() }))

/** Where one agent's token for one server is kept. */
interface Slot {
  folder: string
  file: string
  key: string
}

async function slotOf(target: Target, name: string): Promise<Slot> {
  const { root, data } = target.project
  const isOwn = await isOwnServer(target)
  // Never store tokens in a shared folder such as / or /tmp.
  const folder = !isOwn && isShared(root) ? ownDataOf(homedir()) : data
  return { folder, file: join(folder, 'agent-tokens.json'), key: `${isOwn ? 'own' : target.origin} ${name}` }
}

/** The token that the agent's session stored. Hooks use this, since they run at every turn and must not create tokens. */
export async function keptTokenOf(target: Target, name: string): Promise<string | undefined> {
  const { file, key } = await slotOf(target, name)
  return readNote(file, tokensSchema)?.[key]?.token
}

/** A process keeps the token that it began with, so that revoking it ends the session's access. */
const inUse = new Map<string, string>()

export async function agentTokenOf(target: Target, name: string, secret: string): Promise<string> {
  const slot = await slotOf(target, name)
  const id = `${slot.file} ${slot.key}`
  if (!inUse.has(id)) inUse.set(id, await keptOrMade(target.origin, name, secret, slot))
  return inUse.get(id)!
}

async function keptOrMade(origin: string, name: string, secret: string, slot: Slot): Promise<string> {
  makeDataFolder(slot.folder)
  // Lock, so that sessions that start together share one token.
  return withLock(join(slot.folder, 'agent-tokens.lock'), async () => {
    const tokens = readNote(slot.file, tokensSchema) ?? {}
    const kept = tokens[slot.key]
    if (kept && Date.now() < kept.renewAt && (await isAccepted(origin, kept.token))) return kept.token
    const asOwner = clientOf(origin, await signIn(origin, name, secret))
    const expiresIn = LIMITS.sessionDays * DAY_SECONDS
    const { token } = await asOwner('createToken', { name, role: 'editor', expiresIn })
    const renewAt = Date.now() + (expiresIn - RENEWAL_DAYS * DAY_SECONDS) * 1000
    writeNote(slot.file, { ...tokens, [slot.key]: { token, renewAt } })
    warn(`Made an editor's token for ${quote(name)} on ${origin}, and kept it in ${slot.file}.`)
    return token
  })
}

const isAccepted = (origin: string, token: string): Promise<boolean> =>
  clientOf(origin, withToken(origin, token))('listBoards', { limit: 1 }).then(
    () => true,
    (error: unknown) => (failureOf(error).exit === 'denied' ? false : Promise.reject(error)),
  )
