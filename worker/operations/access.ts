import { boardOf } from '../../durable-objects/board/stub.ts'
import type { Grant, NewGrant } from '../../durable-objects/workspace/grants.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { mayDirectAgents } from '../../protocol/guests.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { Link, Token } from '../../protocol/operations/access.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { hashOf, keyedHashOf, randomSecret, TOKEN_PREFIX } from '../access/secrets.ts'
import { isHosted } from '../env.ts'
import {
  boardIdOf,
  callerForWorkspace,
  invoke,
  onBoard,
  withoutKey,
  type Call,
  type Handler,
} from './call.ts'

function accessOf({ env }: Call): ReturnType<typeof workspaceOf>['access'] {
  if (isHosted(env)) return workspaceOf(env).access
  throw new Problem(
    'forbidden',
    'Local mode has no sign-in, so no links or tokens. To share, set OWNER_SECRET.',
  )
}

const isoOf = (time: number | null): string | undefined =>
  time === null ? undefined : new Date(time).toISOString()

const described = ({ id, name, role, createdAt, expiresAt, usedAt }: Grant): Token => ({
  id,
  name,
  role: role as Link['role'],
  createdAt: isoOf(createdAt)!,
  expiresAt: isoOf(expiresAt),
  lastUsedAt: isoOf(usedAt),
})

const tokenOf = (grant: Grant): Token => ({ ...described(grant), board: grant.board ?? undefined })

/**
 * Stores a grant by the hash of its secret. The secret follows from the grant's id, so a repeat under the
 * same idempotency key gets the same one though it is stored nowhere.
 */
async function issue(
  call: Call,
  {
    expiresIn,
    ...terms
  }: Pick<NewGrant, 'kind' | 'name' | 'role' | 'board' | 'agents' | 'createdAt'> & { expiresIn?: number },
  secretOf: (id: string) => Promise<string>,
): Promise<{ grant: Grant; secret: string }> {
  const id = crypto.randomUUID()
  const grant = unwrap(
    await accessOf(call).grant(callerForWorkspace(call), {
      ...terms,
      id,
      hash: await hashOf(await secretOf(id)),
      holder: `${terms.kind}:${id}`,
      link: null,
      expiresAt: expiresIn === undefined ? null : Date.now() + expiresIn * 1000,
    }),
  )
  return { grant, secret: await secretOf(grant.id) }
}

/** The owner can have a link shown again. */
const linkSecretOf = async ({ env }: Call, id: string): Promise<string> =>
  (await keyedHashOf(env, 'link', id)).slice(0, 32)
const linkUrlOf = ({ origin }: Call, secret: string): string => `${origin}/s/${secret}`

/** A link that was made under another OWNER_SECRET has no `url`. */
async function linkOf(call: Call, grant: Grant): Promise<Link> {
  const secret = await linkSecretOf(call, grant.id)
  const url = (await hashOf(secret)) === grant.hash ? linkUrlOf(call, secret) : undefined
  return { ...described(grant), agents: grant.agents, url }
}

export const createLink: Handler<'createLink'> = (call, input) =>
  onBoard(call, async (board) => {
    const { at } = await invoke(withoutKey(call), board, 'beginSharing', {})
    const terms = { ...input, kind: 'link', board, createdAt: at } as const
    const { grant, secret } = await issue(call, terms, (id) => linkSecretOf(call, id))
    return { ...(await linkOf(call, grant)), url: linkUrlOf(call, secret) }
  })

export async function listLinks(call: Call): Promise<Output<'listLinks'>> {
  const links = await accessOf(call).links(await boardIdOf(call))
  return { links: await Promise.all(links.map((grant) => linkOf(call, grant))) }
}

export async function updateLink(call: Call, { id, ...change }: Input<'updateLink'>): Promise<Link> {
  const board = await boardIdOf(call)
  const grant = unwrap(await accessOf(call).updateLink(callerForWorkspace(call), id, board, change))
  if (change.role !== undefined || change.agents !== undefined)
    await boardOf(call.env, board).reviseLink(id, mayDirectAgents({ role: grant.role, guest: grant }))
  return linkOf(call, grant)
}

export const revokeLink: Handler<'revokeLink'> = async (call, { id }) => {
  const board = await boardIdOf(call)
  const reply = unwrap(await accessOf(call).revoke(callerForWorkspace(call), id, board))
  await boardOf(call.env, board).reviseLink(id, false)
  return reply
}

export const createToken: Handler<'createToken'> = async (call, input) => {
  const board = input.board === undefined ? null : await boardIdOf({ ...call, board: input.board })
  const salt = call.caller.key?.value ?? randomSecret()
  const { grant, secret } = await issue(
    call,
    { ...input, kind: 'token', board },
    async (id) => TOKEN_PREFIX + (await keyedHashOf(call.env, 'token', id, salt)).slice(0, 48),
  )
  return { ...tokenOf(grant), token: secret }
}

export const listTokens = async (call: Call): Promise<Output<'listTokens'>> => ({
  tokens: (await accessOf(call).tokens()).map(tokenOf),
})

export const revokeToken: Handler<'revokeToken'> = async (call, { id }) =>
  unwrap(await accessOf(call).revoke(call.caller, id))
