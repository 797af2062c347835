import { type ReactNode, useState } from 'react'

export interface Paging {
  cursor: string | undefined
  trail: string[]
  setTrail(trail: string[]): void
}

/** Keeps the cursors of earlier pages, for the Previous button. */
export function usePaging(): Paging {
  const [trail, setTrail] = useState<string[]>([])
  return { cursor: trail.at(-1), trail, setTrail }
}

interface Props {
  paging: Paging
  next: string | undefined
  labels?: [back: string, on: string]
}

export function Pager({
  paging: { trail, setTrail },
  next,
  labels = ['Previous', 'Next'],
}: Props): ReactNode {
  if (trail.length === 0 && !next) return null
  return (
    <div className="panel-line pager">
      <button
        className="button small"
        data-repeatable
        disabled={trail.length === 0}
        onClick={() => setTrail(trail.slice(0, -1))}
      >
        {labels[0]}
      </button>
      <button
        className="button small"
        data-repeatable
        disabled={!next || trail.includes(next)}
        onClick={() => setTrail([...trail, next!])}
      >
        {labels[1]}
      </button>
    </div>
  )
}
