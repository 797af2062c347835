import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef } from 'react'
import type { Token } from '../../protocol/operations/access.ts'
import { call, reasonOf } from '../api.ts'
import { CopyLine } from '../ui/copy-line.tsx'
import { type Fields, Form } from '../ui/form.tsx'
import { factsOf, GrantRow } from './grant-row.tsx'
import { useCanGrant } from './server-context.ts'
import { termsOf, TokenTerms, useAllBoards } from './terms.tsx'
import { refetchGrants, useAccess } from './use-access.ts'

export function Tokens(): ReactNode {
  const { data, error } = useAccess('listTokens')
  const canGrant = useCanGrant()
  const { data: boards } = useAllBoards()
  const whole = useRef<HTMLDivElement>(null)
  /** The form and the new token replace each other, which would otherwise drop the focus. */
  const keepFocus = (): void => whole.current?.focus({ preventScroll: true })
  const create = useMutation({
    mutationFn: (fields: Fields) => call('createToken', termsOf(fields)),
    onSuccess: () => refetchGrants().then(keepFocus),
  })
  const titleOf = ({ name, role, board }: Token): string => {
    const where = board ? `“${boards?.find(({ id }) => id === board)?.title ?? board}”` : 'all boards'
    return `${name} ${{ editor: 'edits', commenter: 'comments on', viewer: 'views' }[role]} ${where}`
  }
  return (
    <div ref={whole} className="tokens" tabIndex={-1}>
      {create.data ? (
        <div className="form">
          <p role="status">
            Copy the token now: it is not shown again. An agent sends it as <code>Authorization: Bearer</code>
            , and the command reads <code>DRAWROOM_TOKEN</code>.
          </p>
          <CopyLine text={create.data.token} what="the token" />
          <button className="button outlined" onClick={() => (create.reset(), keepFocus())}>
            Done
          </button>
        </div>
      ) : (
        canGrant && (
          <Form action={create}>
            <TokenTerms />
            <button className="button primary">Create token</button>
          </Form>
        )
      )}
      {error && <p role="alert">{reasonOf(error)}</p>}
      <ul className="grants" aria-labelledby="tokens">
        {data?.tokens.map((token) => (
          <GrantRow
            key={token.id}
            facts={[token.shared && 'Shared', ...factsOf(token)]}
            title={titleOf(token)}
            revoke={() => call('revokeToken', { id: token.id })}
          />
        ))}
      </ul>
    </div>
  )
}
