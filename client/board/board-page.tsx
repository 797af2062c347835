import './board.css'
import { useQuery } from '@tanstack/react-query'
import { TLSyncErrorCloseEventReason } from '@tldraw/sync'
import { type ReactNode, useCallback, useEffect, useRef } from 'react'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { RESTORED } from '../../protocol/notices.ts'
import { useServer } from '../access/server-context.ts'
import { call, reasonOf, recheckSession } from '../api.ts'
import { useRejoin } from '../sync/use-rejoin.ts'
import { Canvas } from './canvas.tsx'
import { LicenseMessage, needsLicenseKey } from './license.tsx'
import { Failed, Loading, NotFound } from './states.tsx'

/** `reference` is a board's id or its exact title. */
export function BoardPage({ reference }: { reference: string }): ReactNode {
  const { licenseKey } = useServer()
  // Remember the id, since a title stops working once the board is renamed.
  const id = useRef(reference)
  const {
    data: board,
    error,
    refetch,
  } = useQuery({
    queryKey: ['boards', reference],
    queryFn: async () => {
      const found = await call('getBoard', { board: id.current })
      id.current = found.id
      return found
    },
  })
  const hasAccess = useCallback(
    () => (recheckSession(), refetch().then(({ isSuccess }) => isSuccess)),
    [refetch],
  )
  const { attempt, failure, onClosed } = useRejoin(hasAccess)

  const isGone = failure === TLSyncErrorCloseEventReason.NOT_FOUND || isNoSuchBoard(error)
  const title = isGone ? 'Board not found' : board?.title
  useEffect(() => {
    if (title) document.title = `${title} · Drawroom`
  }, [title])

  if (failure === TLSyncErrorCloseEventReason.FORBIDDEN)
    return (
      <Failed
        title="Your access has ended"
        detail="The link that you came by was revoked or has expired, or the board is in the trash or has been made private. Ask whoever shared it."
      />
    )
  if (failure === RESTORED)
    return (
      <Failed
        title="The library was restored from a backup"
        detail="Open the board again to see it as it is now."
      />
    )
  if (isGone) return <NotFound wasOpen={board !== undefined} />
  if (failure)
    return (
      <Failed title="The board stopped syncing" detail={`The server closed the connection (${failure}).`} />
    )
  if (board && !licenseKey && needsLicenseKey()) return <LicenseMessage hasKey={false} />
  if (board) return <Canvas key={attempt} board={board} licenseKey={licenseKey} onClosed={onClosed} />
  return error ? <Failed title="The board did not load" detail={reasonOf(error)} /> : <Loading />
}
