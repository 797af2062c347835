import { workspaceOf } from '../../durable-objects/env.ts'
import type { Grant, NewGrant } from '../../durable-objects/workspace/grants.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { Link, Token } from '../../protocol/operations/access.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { hashOf, keyedHashOf, randomSecret, TOKEN_PREFIX } from '../access/secrets.ts'
import { isHosted } from '../env.ts'
import { aboutBoard, boardIdOf, type Call } from './call.ts'

function accessOf({ env }: Call): ReturnType<typeof workspaceOf>['access'] {
  if (isHosted(env)) return workspaceOf(env).access
  throw new Problem(
    'forbidden',
    'Local mode has no sign-in, so no links or tokens. To share, set OWNER_SECRET.',
  )
}

const isoOf = (time: number | null): string | undefined =>
  time === null ? undefined : new Date(time).toISOString()

const described = ({ id, role, createdAt, expiresAt, usedAt }: Grant): Link => ({
  id,
  role: role as Link['role'],
  createdAt: isoOf(createdAt)!,
  expiresAt: isoOf(expiresAt),
  lastUsedAt: isoOf(usedAt),
})

const tokenOf = (grant: Grant): Token => ({
  ...described(grant),
  name: grant.name,
  board: grant.board ?? undefined,
})

/**
 * Stores a grant by the hash of its secret. The secret follows from the grant's id, so a repeat under the
 * same idempotency key gets the same one though it is stored nowhere.
 */
async function issue(
  call: Call,
  { expiresIn, ...terms }: Pick<NewGrant, 'kind' | 'name' | 'role' | 'board'> & { expiresIn?: number },
  secretOf: (id: string) => Promise<string>,
): Promise<{ grant: Grant; secret: string }> {
  const id = crypto.randomUUID()
  const grant = unwrap(
    await accessOf(call).grant(aboutBoard(call), {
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

export async function createLink(call: Call, input: Input<'createLink'>): Promise<Output<'createLink'>> {
  const terms = { ...input, kind: 'link', name: '', board: await boardIdOf(call) } as const
  const { grant, secret } = await issue(call, terms, (id) => linkSecretOf(call, id))
  return { ...described(grant), url: linkUrlOf(call, secret) }
}

export async function listLinks(call: Call): Promise<Output<'listLinks'>> {
  const board = await boardIdOf(call)
  const links = (await accessOf(call).links(board)).map(async (grant) => {
    const secret = await linkSecretOf(call, grant.id)
    return {
      ...described(grant),
      url: (await hashOf(secret)) === grant.hash ? linkUrlOf(call, secret) : undefined,
    }
  })
  return { links: await Promise.all(links) }
}

export async function revokeLink(call: Call, { id }: Input<'revokeLink'>): Promise<Output<'revokeLink'>> {
  const board = await boardIdOf(call)
  return unwrap(await accessOf(call).revoke(aboutBoard(call), id, board))
}

export async function createToken(call: Call, input: Input<'createToken'>): Promise<Output<'createToken'>> {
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

export const revokeToken = async (call: Call, { id }: Input<'revokeToken'>): Promise<Output<'revokeToken'>> =>
  unwrap(await accessOf(call).revoke(call.caller, id))
