import { useMutation, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { call, reasonOf } from '../api.ts'
import { CopyLine } from '../ui/copy-line.tsx'
import { type Fields, Form } from '../ui/form.tsx'
import { useCopy } from '../ui/use-copy.ts'
import { GrantRow, refetchGrants } from './grant-row.tsx'
import { LinkTerms, ROLE_NAMES, termsOf } from './terms.tsx'

function CopyButton({ url }: { url: string }): ReactNode {
  const { copy, isCopied } = useCopy(url)
  return (
    <button type="button" className="button outlined" onClick={copy}>
      {isCopied ? 'Copied' : 'Copy'}
    </button>
  )
}

/** Makes, lists and revokes a board's share links. */
export function Links({ board }: { board: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['grants', board],
    queryFn: () => call('listLinks', { board }),
  })
  const create = useMutation({
    mutationFn: (fields: Fields) => call('createLink', { ...termsOf(fields), board }),
    onSuccess: refetchGrants,
  })
  const made = data?.links.find(({ id }) => id === create.data?.id)
  return (
    <section className="links" aria-labelledby="links">
      <h2 id="links">Share this board</h2>
      <p>Anyone with a link can open this board, and no other.</p>
      <Form action={create}>
        <LinkTerms />
        <button className="button primary">Create link</button>
      </Form>
      {made?.url && <CopyLine text={made.url} what="the new link" />}
      {error && <p role="alert">{reasonOf(error)}</p>}
      <ul className="grants" aria-label="Links">
        {data?.links.map((link) => (
          <GrantRow
            key={link.id}
            grant={link}
            title={ROLE_NAMES[link.role]}
            revoke={() => call('revokeLink', { board, id: link.id })}
          >
            {link.url && <CopyButton url={link.url} />}
          </GrantRow>
        ))}
      </ul>
    </section>
  )
}
