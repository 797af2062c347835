import { boardOf } from '../../durable-objects/board/stub.ts'
import { type Grant, isoOf, type NewGrant } from '../../durable-objects/workspace/grants.ts'
import { workspaceOf, type WorkspaceStub } from '../../durable-objects/workspace/stub.ts'
import { mayDirectAgents } from '../../protocol/guests.ts'
import { type Input, type Output } from '../../protocol/operations.ts'
import { type Link, type Token } from '../../protocol/operations/access.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { hashOf, keyedHashOf, randomSecret, TOKEN_PREFIX } from '../access/secrets.ts'
import { isHosted } from '../env.ts'
import {
  boardIdOf,
  type Call,
  callerForWorkspace,
  type Handler,
  invoke,
  onBoard,
  withoutKey,
} from './call.ts'

export function hostedWorkspaceOf({ env }: Pick<Call, 'env'>): WorkspaceStub {
  if (isHosted(env)) return workspaceOf(env)
  throw new Problem(
    'forbidden',
    'Local mode has no sign-in, so no members, links or tokens. To share, set OWNER_SECRET.',
  )
}

const accessOf = (call: Call): WorkspaceStub['access'] => hostedWorkspaceOf(call).access

const described = ({
  id,
  name,
  role,
  memberName,
  createdAt,
  expiresAt,
  usedAt,
  isActive,
}: Grant): Omit<Token, 'shared'> => ({
  id,
  name,
  role: role as Link['role'],
  maker: memberName!,
  createdAt: isoOf(createdAt)!,
  expiresAt: isoOf(expiresAt),
  lastUsedAt: isoOf(usedAt),
  suspended: !isActive || undefined,
})

const tokenOf = (grant: Grant): Token => ({
  ...described(grant),
  board: grant.board ?? undefined,
  shared: grant.shared,
})

/**
 * Gives a secret that is shown once. It follows from the grant's id and the idempotency key, so a repeat under
 * the same key gets the same one though it is stored nowhere.
 */
export function secretMakerFor({ env, caller }: Call, kind: string): (id: string) => Promise<string> {
  const salt = caller.key?.value ?? randomSecret()
  return async (id) => (await keyedHashOf(env, kind, id, salt)).slice(0, 48)
}

/** Stores a grant by the hash of its secret. */
async function issue(
  call: Call,
  {
    expiresIn,
    ...terms
  }: Pick<NewGrant, 'kind' | 'name' | 'role' | 'board' | 'agents' | 'shared' | 'createdAt'> & {
    expiresIn?: number
  },
  secretOf: (id: string) => Promise<string>,
): Promise<{ grant: Grant; secret: string }> {
  const id = crypto.randomUUID()
  const grant = unwrap(
    await accessOf(call).grant(callerForWorkspace(call), {
      ...terms,
      id,
      hash: await hashOf(await secretOf(id)),
      holder: `${terms.kind}:${id}`,
      member: call.caller.actor.member!,
      expiresAt: expiresIn === undefined ? null : Date.now() + expiresIn * 1000,
    }),
  )
  return { grant, secret: await secretOf(grant.id) }
}

/** A link can be shown again. */
const linkSecretOf = async ({ env }: Call, id: string): Promise<string> =>
  (await keyedHashOf(env, 'link', id)).slice(0, 32)

const linkUrlOf = ({ origin }: Call, secret: string): string => `${origin}/s/${secret}`

/** Only its maker gets a link's `url`, since its guests may direct that member's agents. Nobody does once OWNER_SECRET has changed. */
async function linkOf(call: Call, grant: Grant): Promise<Link> {
  const secret = await linkSecretOf(call, grant.id)
  const isShown = grant.member === call.caller.actor.member && (await hashOf(secret)) === grant.hash
  return {
    ...described(grant),
    board: grant.board!,
    agents: grant.agents,
    url: isShown ? linkUrlOf(call, secret) : undefined,
  }
}

export const createLink: Handler<'createLink'> = (call, input) =>
  onBoard(call, async (board) => {
    const { at } = await invoke(withoutKey(call), board, 'beginSharing', {})
    const terms = { ...input, kind: 'link', board, createdAt: at } as const
    const { grant, secret } = await issue(call, terms, (id) => linkSecretOf(call, id))
    return { ...(await linkOf(call, grant)), url: linkUrlOf(call, secret) }
  })

export async function listLinks(call: Call): Promise<Output<'listLinks'>> {
  const links = await accessOf(call).list(call.caller.actor, 'link', call.board && (await boardIdOf(call)))
  return { links: await Promise.all(links.map((grant) => linkOf(call, grant))) }
}

export const listAllLinks = listLinks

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
  const secretOf = secretMakerFor(call, 'token')
  const { grant, secret } = await issue(
    call,
    { ...input, kind: 'token', board },
    async (id) => TOKEN_PREFIX + (await secretOf(id)),
  )
  return { ...tokenOf(grant), token: secret }
}

export const listTokens = async (call: Call): Promise<Output<'listTokens'>> => ({
  tokens: (await accessOf(call).list(call.caller.actor, 'token')).map(tokenOf),
})

export const revokeToken: Handler<'revokeToken'> = async (call, { id }) =>
  unwrap(await accessOf(call).revoke(call.caller, id))
