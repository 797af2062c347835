import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react'
import { useEditor } from 'tldraw'
import type { BoardComment } from '../../protocol/operations/comments.ts'
import { refetchTopic, useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { discardDraft, useDraft } from '../panel/use-draft.ts'
import { CommentBox } from './comment-box.tsx'
import { CommentItem } from './comment-item.tsx'
import { openThread, showNotes, type ThreadPlace } from './open-thread.ts'
import { type Thread, useCanComment } from './use-threads.ts'

/** One key for all places, so that what has been typed is still there after a click that missed. */
const NEW_DRAFT = 'new thread'

export function NewThread({ place, onClose }: { place: ThreadPlace; onClose(): void }): ReactNode {
  const [text, setText] = useDraft(NEW_DRAFT, '')
  const add = useBoardAction('addComment')
  const canDirect = useCanDirect()
  const { record: shape, code: _code, ...rest } = place

  async function send(): Promise<void> {
    const { id, notes } = await add.mutateAsync({ text, shape, ...rest })
    await refetchTopic('comments')
    discardDraft(NEW_DRAFT, text)
    openThread.update((open) => (open?.place === place ? { ...open, id, notes } : open))
  }

  const hint =
    place.side && canDirect ? 'Tell the agent, or @ someone else' : 'Comment, and @ to mention someone'
  return (
    <CommentBox
      label="Comment"
      placeholder={hint}
      action="Comment"
      autoFocus
      text={text}
      onChange={setText}
      // It stays busy until the thread takes its place.
      sending={{ ...add, isPending: add.isPending || add.isSuccess }}
      onSend={() => void send().catch(() => {})}
      onCancel={onClose}
    />
  )
}

function Reply({ thread, resolved }: BoardComment): ReactNode {
  const editor = useEditor()
  const key = `reply ${thread}`
  const [text, setText] = useDraft(key, '')
  const add = useBoardAction('addComment')

  async function send(): Promise<void> {
    const { notes } = await add.mutateAsync({ text, replyTo: thread })
    discardDraft(key, text)
    showNotes(notes)
    void refetchTopic('comments')
  }

  return (
    <CommentBox
      label="Reply"
      placeholder={resolved ? 'A reply opens it again' : 'Reply, and @ to mention someone'}
      action="Reply"
      // On a phone the keyboard would cover what is to be read.
      autoFocus={!editor.getInstanceState().isCoarsePointer}
      text={text}
      onChange={setText}
      sending={add}
      onSend={() => void send().catch(() => {})}
    />
  )
}

/** A mention counts as read once its thread is open in a tab that can be seen. */
function useMarkRead(thread: Thread): void {
  const { mutate } = useBoardAction('readMentions')
  const latest = thread.findLast(({ unread }) => unread)?.id
  const markRead = useEffectEvent(() => void (latest && !document.hidden && mutate({ id: latest })))
  useEffect(() => {
    const onChange = (): void => markRead()
    onChange()
    document.addEventListener('visibilitychange', onChange)
    return () => document.removeEventListener('visibilitychange', onChange)
  }, [latest])
}

export function ThreadView({ thread, onLeave }: { thread: Thread; onLeave(): void }): ReactNode {
  const [first] = thread
  const canComment = useCanComment()
  const list = useRef<HTMLOListElement>(null)
  useMarkRead(thread)
  const lastId = thread.at(-1)!.id
  useEffect(() => {
    const last = list.current!.lastElementChild as HTMLElement
    list.current!.scrollTop = last.offsetTop
  }, [lastId])

  return (
    <>
      <ol ref={list} tabIndex={0} aria-label="Comments" aria-live="polite">
        {first.id !== first.thread && <li className="comment quiet">The first comment was deleted.</li>}
        {thread.map((comment) => (
          <CommentItem key={comment.id} comment={comment} onLeave={onLeave} />
        ))}
      </ol>
      {first.resolved && <p className="quiet">Resolved{first.resolvedBy && ` by ${first.resolvedBy}`}</p>}
      {canComment && <Reply {...first} />}
    </>
  )
}
