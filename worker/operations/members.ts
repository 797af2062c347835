import { boardOf } from '../../durable-objects/board/stub.ts'
import { type Grant, isoOf } from '../../durable-objects/workspace/grants.ts'
import { type WorkspaceStub } from '../../durable-objects/workspace/stub.ts'
import { type MemberRole } from '../../protocol/actor.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { type Invite, type SignIn } from '../../protocol/operations/members.ts'
import { unwrap } from '../../protocol/problem.ts'
import { INVITATION_PAGE } from '../../protocol/session.ts'
import { hashOf } from '../access/secrets.ts'
import { hostedWorkspaceOf, secretMakerFor } from './access.ts'
import { type Call, type Handler } from './call.ts'

const DAY_SECONDS = 86_400

const membershipOf = (call: Call): WorkspaceStub['membership'] => hostedWorkspaceOf(call).membership

const inviteOf = ({ id, role, holder, memberName, expiresAt }: Grant): Invite => ({
  id,
  role: role as MemberRole,
  member: holder.replace('person:', '') || undefined,
  maker: memberName!,
  expiresAt: isoOf(expiresAt)!,
})

export const createInvite: Handler<'createInvite'> = async (
  call,
  { role, member, expiresIn = LIMITS.inviteDays * DAY_SECONDS },
) => {
  const id = crypto.randomUUID()
  const secretOf = secretMakerFor(call, 'invite')
  const terms = { id, role, hash: await hashOf(await secretOf(id)), expiresAt: Date.now() + expiresIn * 1000 }
  const grant = unwrap(await membershipOf(call).invite(call.caller, terms, member))
  const invite = await secretOf(grant.id)
  return { ...inviteOf(grant), invite, url: `${call.origin}${INVITATION_PAGE}#${invite}` }
}

export const listInvites: Handler<'listInvites'> = async (call) => ({
  invites: (await membershipOf(call).invites()).map(inviteOf),
})

export const revokeInvite: Handler<'revokeInvite'> = async (call, { id }) =>
  unwrap(await membershipOf(call).revokeInvite(call.caller, id))

export const listMembers: Handler<'listMembers'> = async (call) => ({
  members: await membershipOf(call).list(),
})

/** Withdraws what the guests of these links have asked of agents. */
const disarm = ({ env }: Call, links: Grant[]): Promise<unknown> =>
  Promise.all(
    links.filter(({ agents }) => agents).map(({ id, board }) => boardOf(env, board!).reviseLink(id, false)),
  )

export const updateMember: Handler<'updateMember'> = async (call, { id, role }) => {
  const links = role === 'viewer' ? await membershipOf(call).linksOf(id) : []
  const { members } = unwrap(await membershipOf(call).setRole(call.caller, id, role))
  await disarm(call, links)
  return { ...members.find((member) => member.id === id)!, members }
}

export const removeMember: Handler<'removeMember'> = async (call, { id }) => {
  const links = await membershipOf(call).linksOf(id)
  const { members } = unwrap(await membershipOf(call).remove(call.caller, id))
  await disarm(call, links)
  return { removed: id, members }
}

export const listSignIns: Handler<'listSignIns'> = async (call) => {
  const { member, grant } = call.caller.actor
  return {
    signIns: (await membershipOf(call).signIns(member!)).map(
      ({ id, kind, name, data, createdAt, usedAt }) => ({
        id,
        kind: kind as SignIn['kind'],
        name: kind === 'session' ? (data ?? 'A browser') : name,
        createdAt: isoOf(createdAt)!,
        lastUsedAt: isoOf(usedAt),
        isCurrent: id === grant,
      }),
    ),
  }
}

export const revokeSignIn: Handler<'revokeSignIn'> = async (call, { id }) =>
  unwrap(await membershipOf(call).revokeSignIn(call.caller, id))

export const listAccessChanges: Handler<'listAccessChanges'> = async (call, { cursor }) =>
  unwrap(await membershipOf(call).log(call.scope, cursor))
