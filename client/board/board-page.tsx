import './board.css'
import { useQuery } from '@tanstack/react-query'
import { TLSyncErrorCloseEventReason } from '@tldraw/sync'
import { type ReactNode, useEffect, useRef } from 'react'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { checked } from '../../protocol/client.ts'
import { call, reasonOf } from '../api.ts'
import { useRejoin } from '../sync/use-rejoin.ts'
import { Canvas } from './canvas.tsx'
import { Failed, Loading, NotFound } from './states.tsx'
import type { View } from './view.ts'

async function fetchConfig(): Promise<{ licenseKey?: string }> {
  return (await fetch('/api/config').then(checked)).json()
}

/** `reference` is a board's id or its exact title. */
export function BoardPage({ reference }: { reference: string }): ReactNode {
  const config = useQuery({ queryKey: ['config'], queryFn: fetchConfig, staleTime: Infinity })
  // A title stops naming the board once it is renamed.
  const id = useRef(reference)
  const { data: board, error } = useQuery({
    queryKey: ['boards', reference],
    queryFn: async () => {
      const found = await call('getBoard', { board: id.current })
      id.current = found.id
      return found
    },
  })
  const { attempt, failure, onClosed } = useRejoin()
  const view = useRef<View>(undefined)

  const isGone = failure === TLSyncErrorCloseEventReason.NOT_FOUND || isNoSuchBoard(error)
  const title = isGone ? 'Board not found' : board?.title
  useEffect(() => {
    if (title) document.title = `${title} · Drawroom`
  }, [title])

  if (isGone) return <NotFound wasOpen={board !== undefined} />
  if (failure)
    return (
      <Failed title="The board stopped syncing" detail={`The server closed the connection (${failure}).`} />
    )
  if (board && config.data)
    return (
      <Canvas
        key={attempt}
        board={board}
        licenseKey={config.data.licenseKey}
        view={view}
        onClosed={onClosed}
      />
    )
  const cause = error ?? config.error
  return cause ? <Failed title="The board did not load" detail={reasonOf(cause)} /> : <Loading />
}
