import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { FIRST_OWNER, type MemberRole } from '../../protocol/actor.ts'
import type { Member } from '../../protocol/operations/members.ts'
import { endOf, GrantRow } from '../access/grant-row.tsx'
import { useServer } from '../access/server-context.ts'
import { refetchGrants, useAccess } from '../access/use-access.ts'
import { call, recheckSession } from '../api.ts'
import { ago } from '../library/ago.ts'
import { CopyLine } from '../ui/copy-line.tsx'
import { type Fields, Form } from '../ui/form.tsx'
import { useConfirm } from '../ui/use-confirm.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { Section } from './section.tsx'

const ROLE_LABELS: Record<MemberRole, string> = { editor: 'Editor', viewer: 'Viewer', owner: 'Owner' }

const roleOptions = <SelectOptions of={Object.entries(ROLE_LABELS)} />

const afterChange = (): Promise<void> => (recheckSession(), refetchGrants())

function MemberRow({ member, invite }: { member: Member; invite(member: Member): void }): ReactNode {
  const { id, name, role, email, joinedAt } = member
  const server = useServer()
  const confirm = useConfirm()
  const setRole = (to: MemberRole): Promise<void> => call('updateMember', { id, role: to }).then(afterChange)
  const change = useLibraryAction('The role was not changed', setRole)
  const isMe = id === server.member
  const mayChange = server.isOwner && id !== FIRST_OWNER

  function choose(to: MemberRole): void {
    if (to !== 'viewer' && !isMe) return change.mutate(to)
    const detail =
      to === 'viewer'
        ? 'Their tokens and links will only view from now on, even if the role is raised again.'
        : 'Only another owner can undo this.'
    confirm({
      title: `Make ${name} ${to === 'viewer' ? 'a' : 'an'} ${to}?`,
      detail,
      verb: 'Change the role',
      run: () => setRole(to),
    })
  }
  const remove = (): void =>
    confirm({
      title: `Remove ${name}?`,
      detail: `Their sessions, tokens, links and fairies end at once. Their work stays, and their private boards pass to ${isMe ? 'the first owner' : 'you'}.`,
      verb: 'Remove',
      run: () => call('removeMember', { id }).then(afterChange),
    })

  return (
    <GrantRow
      title={isMe ? `${name} (you)` : name}
      facts={[
        !mayChange && ROLE_LABELS[role],
        id === FIRST_OWNER && 'Has the secret',
        email,
        `Joined ${ago(joinedAt)}`,
      ]}
    >
      {mayChange && (
        <>
          <select
            aria-label={`Role of ${name}`}
            value={change.isPending ? change.variables : role}
            onChange={({ target }) => choose(target.value as MemberRole)}
          >
            {roleOptions}
          </select>
          <button
            type="button"
            className="button outlined"
            aria-label={`Invite again: ${name}`}
            onClick={() => invite(member)}
          >
            Invite again
          </button>
          <button type="button" className="button outlined" aria-label={`Remove: ${name}`} onClick={remove}>
            Remove
          </button>
        </>
      )}
    </GrantRow>
  )
}

export function Members(): ReactNode {
  const { isOwner } = useServer()
  const { data, error } = useAccess('listMembers')
  const invites = useAccess('listInvites', isOwner).data?.invites ?? []
  const create = useMutation({
    mutationFn: (fields: Fields) => call('createInvite', fields as { role: MemberRole }),
    onSuccess: refetchGrants,
  })
  const nameOf = (id: string | undefined): string | undefined =>
    data?.members.find((each) => each.id === id)?.name
  const made = invites.some(({ id }) => id === create.data?.id) && create.data
  return (
    <Section id="members" title="Members" error={error}>
      <ul className="grants" aria-labelledby="members">
        {data?.members.map((member) => (
          <MemberRow
            key={member.id}
            member={member}
            invite={({ id, role }) => create.mutate({ member: id, role })}
          />
        ))}
      </ul>
      {isOwner && (
        <Form action={create} className="settings-line">
          <label>
            Invite someone as
            <select name="role">{roleOptions}</select>
          </label>
          <button className="button primary">Create invitation</button>
        </Form>
      )}
      {made && (
        <>
          <p role="status">
            Send this link to {nameOf(made.member) ?? 'one person'} yourself. It works once, and is not shown
            again.
          </p>
          <CopyLine text={made.url} what="the invitation" />
        </>
      )}
      <ul className="grants" aria-label="Invitations">
        {isOwner &&
          invites.map(({ id, role, member, maker, expiresAt }) => (
            <GrantRow
              key={id}
              title={`Invitation for ${nameOf(member) ?? `a new ${role}`}`}
              facts={[`By ${maker}`, endOf(expiresAt)]}
              revoke={() => call('revokeInvite', { id })}
            />
          ))}
      </ul>
    </Section>
  )
}
