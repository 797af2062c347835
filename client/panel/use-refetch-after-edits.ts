import { useEffect } from 'react'
import { debounce, useEditor } from 'tldraw'
import type { Topic } from '../../protocol/notices.ts'
import { useBoard } from '../board/board-context.ts'
import { refetchTopic } from './use-board-query.ts'

const QUIET = 300

/** Fetches a topic again when the drawing has changed. The board sends no notice of that, as sync has brought it. */
export function useRefetchAfterEdits(topic: Topic, isWanted = true): void {
  const editor = useEditor()
  const { saves } = useBoard()
  useEffect(() => {
    if (!isWanted) return
    const refetch = debounce(() => void saves.saved().then(() => refetchTopic(topic)), QUIET)
    const stop = editor.store.listen(() => void refetch(), { scope: 'document' })
    return () => {
      stop()
      refetch.cancel()
    }
  }, [editor, saves, topic, isWanted])
}
