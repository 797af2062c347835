import type { ReactNode } from 'react'
import type { Output } from '../../protocol/operations.ts'
import { ago } from '../library/ago.ts'

export const ReviewDates = ({
  readAt,
  editedAt,
  validatedAt,
}: Pick<Output<'review'>, 'readAt' | 'editedAt' | 'validatedAt'>): ReactNode => (
  <p className="quiet">
    {Object.entries({ Read: readAt, Edited: editedAt, Validated: validatedAt })
      .map(([clock, at]) => (at ? `${clock} ${ago(at)}` : `Never ${clock.toLowerCase()}`))
      .join(' · ')}
  </p>
)
