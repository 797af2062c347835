import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { reasonOf } from '../api.ts'

/** A list's loading, error or empty message. */
export function QueryState({ query, empty }: { query: UseQueryResult; empty?: string | false }): ReactNode {
  if (query.isError)
    return (
      <p className="panel-note" role="alert">
        {reasonOf(query.error)}
      </p>
    )
  if (query.isPending) return <p className="panel-note after-a-moment">Loading…</p>
  return empty && <p className="panel-note">{empty}</p>
}
