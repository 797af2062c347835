import { useEffect, useRef } from 'react'
import type { Editor } from 'tldraw'
import { useEditor, useToasts, useValue } from 'tldraw'
import { idsOf } from '../../protocol/lists.ts'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import { urlWith } from '../url-param.ts'
import { linkedComment, openThread } from './open-thread.ts'
import { revealPlace } from './places.ts'
import { startOf, type Thread, threadWith, useComments, useThreads } from './use-threads.ts'

export function showThread(editor: Editor, [first]: Thread): void {
  revealPlace(editor, first)
  openThread.set({ id: first.thread })
}

/** Opens the thread that `?comment` names, and announces by a toast each mention that arrives in a closed one. */
export function useArrivals(): void {
  const editor = useEditor()
  const { addToast, removeToast } = useToasts()
  const { isSuccess } = useComments()
  const threads = useThreads()
  const open = useValue(openThread)
  const linked = useValue(linkedComment)
  /** What was there when the page loaded gets no toast. */
  const announced = useRef<string[]>(undefined)

  // A guest is not told which shape a thread has lost, and so cannot see it come back.
  useRefetchAfterEdits(
    'comments',
    threads.some(([{ record, page, resolved }]) => !record && !page && !resolved),
  )

  useEffect(() => {
    if (!isSuccess || !linked) return
    linkedComment.set(null)
    history.replaceState(history.state, '', urlWith('comment', null))
    const thread = threadWith(threads, linked)
    if (thread) showThread(editor, thread)
    else openThread.set({ id: linked })
  }, [editor, isSuccess, threads, linked])

  useEffect(() => {
    if (!isSuccess) return
    const earlier = announced.current
    const unread = threads.flatMap((thread) =>
      thread.flatMap((comment) => (comment.unread ? { ...comment, own: thread } : [])),
    )
    announced.current = idsOf(unread)
    for (const id of earlier ?? []) if (!announced.current.includes(id)) removeToast(id)
    for (const { own, ...comment } of unread) {
      const { id, by } = comment
      if (!earlier || earlier.includes(id) || own === threadWith(threads, open?.id)) continue
      addToast({
        id,
        title: `${by}, in a comment`,
        description: startOf(comment, 160),
        actions: [{ type: 'normal', label: 'Open', onClick: () => showThread(editor, own) }],
      })
    }
  })
}
