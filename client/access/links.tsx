import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import type { Link } from '../../protocol/operations/access.ts'
import { call, reasonOf } from '../api.ts'
import { CopyLine } from '../ui/copy-line.tsx'
import { Checkbox, Field, type Fields, Form } from '../ui/form.tsx'
import { useCopy } from '../ui/use-copy.ts'
import { factsOf, GrantRow } from './grant-row.tsx'
import { BoardPrivacy } from './privacy.tsx'
import { LinkTerms, ROLE_NAMES, termsOf } from './terms.tsx'
import { refetchGrants } from './use-access.ts'

function CopyButton({ url }: { url: string }): ReactNode {
  const { copy, isCopied } = useCopy(url)
  return (
    <button type="button" className="button outlined" onClick={copy}>
      {isCopied ? 'Copied' : 'Copy'}
    </button>
  )
}

const AGENTS = 'Can direct agents'

function AgentsBox({ board, link }: { board: string; link: Link }): ReactNode {
  // Optimistic state: a mutation becomes pending only in a later task, by which time React has reset the
  // checkbox.
  const [wanted, setWanted] = useState<boolean>()
  const change = useMutation({
    mutationFn: (agents: boolean) => call('updateLink', { board, id: link.id, agents }),
    onSettled: refetchGrants,
    scope: { id: link.id },
  })
  function set(agents: boolean): void {
    setWanted(agents)
    change.mutate(agents, { onSettled: () => setWanted(undefined) })
  }
  return (
    <>
      <Checkbox
        label={AGENTS}
        checked={wanted ?? link.agents}
        onChange={({ target }) => set(target.checked)}
      />
      {change.isError && <p role="alert">{reasonOf(change.error)}</p>}
    </>
  )
}

/** `where` names its board, in a list of several boards' links. */
export function LinkRow({ link, where }: { link: Link; where?: string }): ReactNode {
  const { id, board, name, role, url } = link
  return (
    <GrantRow
      title={[name, ROLE_NAMES[role]].filter(Boolean).join(' · ')}
      facts={[where && `“${where}”`, ...factsOf(link)]}
      below={role === 'editor' && <AgentsBox board={board} link={link} />}
      revoke={() => call('revokeLink', { board, id })}
    >
      {url && <CopyButton url={url} />}
    </GrantRow>
  )
}

export function Links({ board }: { board: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['grants', board],
    queryFn: () => call('listLinks', { board }),
  })
  const create = useMutation({
    mutationFn: ({ agents, ...fields }: Fields) =>
      call('createLink', { ...termsOf(fields), agents: Boolean(agents), board }),
    onSuccess: refetchGrants,
  })
  const made = data?.links.find(({ id }) => id === create.data?.id)
  return (
    <section className="links" aria-labelledby="links">
      <h2 id="links">Share this board</h2>
      <BoardPrivacy board={board} />
      <p>Anyone with a link can open this board, and no other. They see none of its earlier history.</p>
      <Form action={create}>
        <Field label="For whom (optional)" name="name" maxLength={LIMITS.titleLength} autoComplete="off" />
        <LinkTerms />
        <Checkbox
          label="Editors can direct agents, which may run on your machine or spend the model key"
          name="agents"
        />
        <button className="button primary">Create link</button>
      </Form>
      {made?.url && <CopyLine text={made.url} what="the new link" />}
      {error && <p role="alert">{reasonOf(error)}</p>}
      <ul className="grants" aria-label="Links">
        {data?.links.map((link) => (
          <LinkRow key={link.id} link={link} />
        ))}
      </ul>
    </section>
  )
}
