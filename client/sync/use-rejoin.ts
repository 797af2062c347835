import { TLSyncErrorCloseEventReason as Reason } from '@tldraw/sync'
import { useCallback, useRef, useState } from 'react'
import { useToasts } from 'tldraw'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { MESSAGE_TOO_LARGE } from '../../protocol/notices.ts'
import { reloadIfOutdated } from '../updates.ts'

/** Messages for the close reasons caused by one bad change. Reloading the board drops that change. */
export const DROPPED_CHANGE_REASONS: Record<string, string> = {
  [MESSAGE_TOO_LARGE]: `It was larger than ${megabytes(LIMITS.syncMessageBytes)}. Add it in smaller parts.`,
  [Reason.INVALID_RECORD]: 'It held something that tldraw cannot store.',
}

const MOST_REJOINS = 3
const WITHIN = 60_000

interface Rejoin {
  /** Changes each time that the board is to be opened afresh. */
  attempt: number
  /** A close reason that rejoining would not fix. */
  failure: string | undefined
  onClosed(reason: string): void
}

/** Decides what to do after a fatal close: reopen the board, but only a few times a minute. */
export function useRejoin(hasAccess: () => Promise<boolean>): Rejoin {
  const { addToast } = useToasts()
  const [attempt, setAttempt] = useState(0)
  const [failure, setFailure] = useState<string>()
  const rejoins = useRef<number[]>([])
  const onClosed = useCallback(
    (reason: string) => {
      const description = DROPPED_CHANGE_REASONS[reason]
      // Their role may only have changed, or they may have another link to the board.
      if (reason === Reason.FORBIDDEN)
        return void hasAccess().then((has) => (has ? setAttempt((last) => last + 1) : setFailure(reason)))
      if (reason === Reason.CLIENT_TOO_OLD || reason === Reason.SERVER_TOO_OLD)
        return void reloadIfOutdated().finally(() => setFailure(reason))
      rejoins.current = [...rejoins.current.filter((at) => Date.now() - at < WITHIN), Date.now()]
      if (!description || rejoins.current.length > MOST_REJOINS) return setFailure(reason)
      addToast({
        id: 'dropped',
        severity: 'warning',
        title: 'Your last change was not saved',
        description,
        keepOpen: true,
      })
      setAttempt((last) => last + 1)
    },
    [addToast, hasAccess],
  )
  return { attempt, failure, onClosed }
}
