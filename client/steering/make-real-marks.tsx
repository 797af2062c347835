import type { ReactNode } from 'react'
import { type TLShapeId, useEditor, useValue } from 'tldraw'
import { isCard } from '../../cards/record.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { WAITING_PAGE } from '../../protocol/operations/make-real.ts'
import { clip } from '../../protocol/wording.ts'
import { useFairies } from '../fairies/use-fairies.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { WithShapeNames } from '../panel/shape-names.ts'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import type { Message } from '../../protocol/operations/steering/messages.ts'
import { pollWhileDelivered } from './conversation.tsx'
import { useAgents } from './use-agents.ts'

function Progress({ request }: { request: Message }): ReactNode {
  const { id, to = 'an agent', status, words, shapes } = request
  const editor = useEditor()
  const canDirect = useCanDirect()
  const again = useBoardAction('makeReal', 'No agent was asked')
  const answer = useBoardQuery('messages', 'listMessages', { with: request.to }).data?.messages.find(
    ({ replyTo }) => replyTo === id,
  )
  const resume = useBoardAction('resumeAgent', `${to} was not resumed`)
  const isStopped = useAgents().data?.agents.some(({ name, stoppedBy }) => name === to && stoppedBy)
  const activity = useFairies().data?.fairies.find(({ name }) => name === to)?.activity
  const card = shapes.at(-1)!.record
  const isOver = status === 'failed' || status === 'done'
  const sketch = (): string[] =>
    shapes.slice(0, -1).flatMap(({ record }) => (editor.getShape(record as TLShapeId) ? record : []))
  const retry = (): void =>
    again.mutate({ card, shapes: sketch().slice(0, LIMITS.linkedShapes / 2), text: words || undefined })
  const progress = isStopped
    ? `${to} is stopped`
    : status === 'queued'
      ? `Waiting for ${to}…`
      : `${to} is making this page…`
  const detail = isOver ? clip(answer?.text ?? 'No answer came.', 300) : activity
  return (
    <OnShape record={card} className="make-real-mark" hasControls>
      <div role="status">
        <strong>{isOver ? 'The page was not made' : progress}</strong>
        {detail && (
          <p>
            <WithShapeNames text={detail} />
          </p>
        )}
        {(isOver || isStopped) && canDirect && (
          <button
            className="button primary"
            onPointerDown={editor.markEventAsHandled}
            onClick={isOver ? retry : () => resume.mutate({ agent: to })}
          >
            {isOver ? 'Try again' : 'Resume'}
          </button>
        )}
      </div>
    </OnShape>
  )
}

function Marks({ cards }: { cards: string[] }): ReactNode {
  const requests = useBoardQuery('messages', 'listMessages', { kind: 'makeReal' }, pollWhileDelivered).data
    ?.messages
  return cards.map((card) => {
    const request = requests?.find(({ shapes }) => shapes.at(-1)?.record === card)
    return request && <Progress key={card} request={request} />
  })
}

/** On each Make Real card that has no page yet: who is making it, or why it failed. */
export function MakeRealMarks(): ReactNode {
  const editor = useEditor()
  const waiting = useValue(
    'waiting cards',
    () =>
      [...(editor.store.query.index('shape', 'type').get().get('html') ?? [])]
        .filter((id) => {
          const shape = editor.getShape(id)
          return isCard(shape) && shape.props.text === WAITING_PAGE
        })
        .join(' '),
    [editor],
  )
  return waiting && <Marks cards={waiting.split(' ')} />
}
