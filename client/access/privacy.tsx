import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { namesOf } from '../../protocol/lists.ts'
import type { Input } from '../../protocol/operations.ts'
import { some } from '../../protocol/wording.ts'
import { call, reasonOf, refetchLibrary } from '../api.ts'
import { Checkbox } from '../ui/form.tsx'
import { useServer } from './server-context.ts'
import { refetchGrants, useAccess } from './use-access.ts'

type Privacy = Pick<Input<'fileBoard'>, 'private' | 'members'>

/** Who among the members can open a board. Its maker can change that. */
export function BoardPrivacy({ board }: { board: string }): ReactNode {
  const { member, isOwner, isEditor } = useServer()
  const { data } = useQuery({
    queryKey: ['boards', 'card', board],
    queryFn: () => call('describeBoard', { board }),
    enabled: !!member,
  })
  const members = useAccess('listMembers', !!member).data?.members
  // Optimistic, since React resets a checkbox before a mutation is pending.
  const [wanted, setWanted] = useState<Privacy>()
  const change = useMutation({
    mutationFn: (privacy: Privacy) => call('fileBoard', { board, ...privacy }),
    onSettled: () => Promise.all([refetchLibrary(), refetchGrants()]),
    scope: { id: board },
  })
  if (!data || !members) return null

  const { private: isPrivate, members: added = [], maker } = { ...data, ...wanted }
  function set(privacy: Privacy): void {
    setWanted({ ...wanted, ...privacy })
    change.mutate(privacy, { onSettled: () => setWanted(undefined) })
  }
  if (!isEditor || !(maker === member || (isOwner && !isPrivate))) {
    const names = namesOf(members.filter(({ id }) => id === maker || added.includes(id)))
    return (
      <p className="quiet">
        {isPrivate ? `Private to ${some(names, 8)}.` : 'Every member can open this board.'}
      </p>
    )
  }
  return (
    <div className="form">
      <Checkbox
        label="Private: of the members, only its maker and those ticked can open it"
        checked={isPrivate}
        onChange={({ target }) => set({ private: target.checked })}
      />
      {isPrivate && (
        <div className="privacy-members" role="group" aria-label="Members who can open it">
          {members
            .filter(({ id }) => id !== maker)
            .map(({ id, name }) => (
              <Checkbox
                key={id}
                label={name}
                checked={added.includes(id)}
                onChange={({ target }) =>
                  set({ members: target.checked ? [...added, id] : added.filter((each) => each !== id) })
                }
              />
            ))}
        </div>
      )}
      {change.isError && <p role="alert">{reasonOf(change.error)}</p>}
    </div>
  )
}
