import { Fragment, type ReactNode } from 'react'
import { hasRole } from '../../protocol/actor.ts'
import { findMentions } from '../../protocol/mentions.ts'
import type { BoardComment } from '../../protocol/operations/comments.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { refetchTopic, useBoardAction, useBoardQuery } from '../panel/use-board-query.ts'
import { useDraft } from '../panel/use-draft.ts'
import { AgentText } from '../steering/message-item.tsx'
import { Icon } from '../ui/icon.tsx'
import { useUndoToast } from '../ui/use-undo-toast.ts'
import { When } from '../ui/when.tsx'
import { CommentBox } from './comment-box.tsx'
import { openThread, showNotes } from './open-thread.ts'
import { useCanComment } from './use-threads.ts'

const STATUSES = {
  queued: (agent: string): string => `Waiting for ${agent} to read it`,
  delivered: (agent: string): string => `${agent} is working on it`,
  failed: (agent: string): string => `${agent} did not do it`,
  done: (): string => '',
}

/** A person's words as they were typed, with their mentions marked. */
function TypedText({ text, mentions = [] }: BoardComment): ReactNode {
  const found = findMentions(text, mentions).filter(({ name }) => name)
  return (
    <p dir="auto">
      {found.map(({ from, to }, i) => (
        <Fragment key={from}>
          {text.slice(found[i - 1]?.to ?? 0, from)}
          <strong className="comment-mention">{text.slice(from, to)}</strong>
        </Fragment>
      ))}
      {text.slice(found.at(-1)?.to)}
    </p>
  )
}

/** How far the agents that a comment went to have come. */
function Deliveries({ ids }: { ids: string[] }): ReactNode {
  const messages = useBoardQuery('messages', 'listMessages', { kind: 'comment' }).data?.messages ?? []
  const lines = messages.flatMap(
    ({ id, to, status }) => (ids.includes(id) && STATUSES[status](to ?? 'an agent')) || [],
  )
  return (
    lines.length > 0 && (
      <p className="quiet" role="status">
        {lines.map((line) => line.replace(/^an /, 'An ')).join(' · ')}
      </p>
    )
  )
}

export const Byline = ({ by, byKind, guest, at, editedBy }: BoardComment): ReactNode => (
  <span className="grow">
    <strong>
      <bdi>{by}</bdi>
    </strong>{' '}
    <span className="quiet">
      {byKind === 'agent' ? 'agent · ' : guest && 'guest · '}
      {at ? <When at={at} /> : 'from a file'}
      {editedBy && (editedBy === by ? ' · edited' : ` · edited by ${editedBy}`)}
    </span>
  </span>
)

/** `onLeave` takes the focus when the control that had it goes. */
export function CommentItem({ comment, onLeave }: { comment: BoardComment; onLeave(): void }): ReactNode {
  const { id, text, byKind, isYours, messages } = comment
  const { board } = useBoard()
  const canComment = useCanComment()
  const [draft, setDraft] = useDraft<string | undefined>(`edit ${id}`, undefined)
  const update = useBoardAction('updateComment')
  const remove = useBoardAction('deleteComment', 'The comment was not deleted')
  const offerUndo = useUndoToast()

  const stopEditing = (): void => (setDraft(undefined), update.reset(), onLeave())

  async function save(): Promise<void> {
    const { notes } = await update.mutateAsync({ id, text: draft })
    await refetchTopic('comments')
    showNotes(notes)
    stopEditing()
  }

  async function deleteIt(): Promise<void> {
    const { comments: rest } = await remove.mutateAsync({ id })
    offerUndo('The comment is deleted', () => call('restoreComment', { board: board.id, id }))
    if (rest.length > 0) onLeave()
    else openThread.set(undefined)
  }

  return (
    <li className="comment">
      <div className="panel-line">
        <Byline {...comment} />
        {canComment && isYours && draft === undefined && (
          <button
            className="button small"
            aria-label="Edit the comment"
            title="Edit"
            onClick={() => setDraft(text)}
          >
            <Icon name="edit" />
          </button>
        )}
        {canComment && (isYours || hasRole(board, 'owner')) && (
          <button
            className="button small"
            aria-label="Delete the comment"
            title="Delete"
            onClick={() => void (remove.isPending || deleteIt().catch(() => {}))}
          >
            <Icon name="trash" />
          </button>
        )}
      </div>
      {draft !== undefined ? (
        <CommentBox
          label="Your comment"
          action="Save"
          autoFocus
          text={draft}
          onChange={setDraft}
          sending={update}
          onSend={() => void save().catch(() => {})}
          onCancel={stopEditing}
        />
      ) : byKind === 'agent' ? (
        <AgentText text={text} />
      ) : (
        <TypedText {...comment} />
      )}
      {messages && <Deliveries ids={messages} />}
    </li>
  )
}
