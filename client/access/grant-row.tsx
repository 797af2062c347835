import './grants.css'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef } from 'react'
import type { Link, Token } from '../../protocol/operations/access.ts'
import { queries } from '../api.ts'
import { ago } from '../library/ago.ts'
import { Form, type Fields } from '../ui/form.tsx'

export const refetchGrants = (): Promise<void> => queries.invalidateQueries({ queryKey: ['grants'] })

const DATE = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
})

interface Props {
  grant: Link | Token
  title: string
  revoke(): Promise<unknown>
  children?: ReactNode
  /** Shown on a second line. */
  below?: ReactNode
}

/** A link or a token, with when it was used and when it ends. */
export function GrantRow({
  grant: { lastUsedAt, expiresAt },
  title,
  revoke,
  children,
  below,
}: Props): ReactNode {
  const row = useRef<HTMLLIElement>(null)
  const revocation = useMutation<unknown, Error, Fields>({
    mutationFn: revoke,
    // The row is about to go, with the focus in it.
    onSuccess: () => row.current?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true }),
    onSettled: refetchGrants,
  })
  return (
    <li ref={row}>
      <Form action={revocation} className="grant-row">
        <div>
          <strong>{title}</strong>
          <span>
            {lastUsedAt ? `Used ${ago(lastUsedAt)}` : 'Not used yet'}
            {expiresAt && ` · Ends ${DATE.format(new Date(expiresAt))}`}
          </span>
        </div>
        {children}
        <button className="button outlined" aria-label={`Revoke: ${title}`}>
          Revoke
        </button>
        {below}
      </Form>
    </li>
  )
}
