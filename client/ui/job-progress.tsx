import { useIsMutating, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import type { JobKind } from '../../protocol/operations/jobs.ts'
import { call } from '../api.ts'

/** Milliseconds between two looks. A job may also be started in another tab, or by the command. */
const PACE = { busy: 700, idle: 5000 }

interface Props {
  kinds: JobKind[]
  /** Called when the job that was shown is no longer. */
  onEnd?: () => unknown
}

/** How far the server has come with a long job. It shows nothing while there is none. */
export function JobProgress({ kinds, onEnd }: Props): ReactNode {
  const isWriting = useIsMutating() > 0
  const { data } = useQuery({
    queryKey: ['jobs'],
    queryFn: () => call('listJobs', {}),
    refetchInterval: ({ state }) => (isWriting || state.data?.jobs.length ? PACE.busy : PACE.idle),
    gcTime: 0,
  })
  const job = data?.jobs.find(({ kind }) => kinds.includes(kind))
  const isRunning = job !== undefined
  useEffect(() => (isRunning ? () => void onEnd?.() : undefined), [isRunning, onEnd])
  if (!job) return null
  const { stage, done, total } = job
  const counts = [done, total].flatMap((n) => n?.toLocaleString('en') ?? []).join(' of ')
  return (
    <label className="job-progress">
      {counts ? `${stage}: ${counts}` : `${stage}…`}
      <progress value={total ? done : undefined} max={total || undefined} />
    </label>
  )
}
