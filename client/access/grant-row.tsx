import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef } from 'react'
import type { Token } from '../../protocol/operations/access.ts'
import { ago } from '../library/ago.ts'
import { type Fields, Form } from '../ui/form.tsx'
import { refetchGrants } from './use-access.ts'
import './grants.css'

const DATE = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
})

export const endOf = (expiresAt: string | undefined): string | undefined =>
  expiresAt && `Ends ${DATE.format(new Date(expiresAt))}`

export const factsOf = ({
  suspended,
  maker,
  lastUsedAt,
  expiresAt,
}: Partial<Token>): (string | undefined)[] => [
  suspended && 'Suspended',
  maker && `By ${maker}`,
  lastUsedAt ? `Used ${ago(lastUsedAt)}` : 'Not used yet',
  endOf(expiresAt),
]

interface Props {
  title: string
  facts: (string | false | undefined)[]
  /** Without it, the row has no button of its own. */
  revoke?(): Promise<unknown>
  verb?: string
  children?: ReactNode
  /** Shown on a second line. */
  below?: ReactNode
}

/** A row of a list of links, tokens, members or the like. */
export function GrantRow({ title, facts, revoke, verb = 'Revoke', children, below }: Props): ReactNode {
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
          <strong dir="auto">{title}</strong>
          <span>{facts.filter(Boolean).join(' · ')}</span>
        </div>
        {children}
        {revoke && (
          <button className="button outlined" aria-label={`${verb}: ${title}`}>
            {verb}
          </button>
        )}
        {below}
      </Form>
    </li>
  )
}
