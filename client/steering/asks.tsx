import type { ReactNode } from 'react'
import { agentColorOf } from '../../protocol/agent-look.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { APPROVAL, type Ask } from '../../protocol/operations/steering/asks.ts'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import { useOwnKeys } from '../panel/use-own-keys.ts'
import { Icon } from '../ui/icon.tsx'

function AskCard({
  ask: { id, by, question, options, mode, shapes },
  more,
}: {
  ask: Ask
  more: number
}): ReactNode {
  const canDirect = useCanDirect()
  const answer = useBoardAction('answerAsk', 'The answer was not sent')
  const dismiss = useBoardAction('withdrawAsk', 'The question was not dismissed')
  const ownKeys = useOwnKeys()
  const isApproval = String(options) === String(APPROVAL)
  return (
    <section className="notice ask panel-item" aria-label={`${by} asks`} {...ownKeys}>
      <div className="panel-line">
        <span className="agent-dot" data-state="waiting" style={{ color: agentColorOf(by) }} />
        <span className="grow">
          <strong>{by}</strong> {mode ? `asks to change to ${mode} mode` : 'asks'}
          {more > 0 && <span className="quiet"> · {more} more after this</span>}
        </span>
        {canDirect && (
          <button
            className="button small"
            aria-label="Dismiss the question"
            onClick={() => dismiss.mutate({ id })}
          >
            <Icon name="cross-2" />
          </button>
        )}
      </div>
      <p tabIndex={0}>{question}</p>
      <ShapeChips shapes={shapes} />
      {canDirect && options && (
        <div className="panel-line">
          {options.map((option) => (
            <button
              key={option}
              className={`button ${option === APPROVAL[0] ? 'primary' : 'outlined'}`}
              disabled={!answer.isIdle && !answer.isError}
              onClick={() => answer.mutate({ id, answer: option })}
            >
              {isApproval ? option.replace(/^./, (first) => first.toUpperCase()) : option}
            </button>
          ))}
        </div>
      )}
      {canDirect && !options && (
        <form
          className="form"
          onSubmit={(event) => {
            event.preventDefault()
            if (!answer.isPending)
              answer.mutate({ id, answer: String(new FormData(event.currentTarget).get('answer')) })
          }}
        >
          <div className="form-row">
            <input
              name="answer"
              aria-label="Your answer"
              required
              maxLength={LIMITS.messageLength}
              autoComplete="off"
            />
            <button className="button primary">Answer</button>
          </div>
        </form>
      )}
    </section>
  )
}

/** The oldest question that waits, over the canvas. */
export function Asks(): ReactNode {
  const [first, ...rest] = useBoardQuery('asks', 'listAsks').data?.asks ?? []
  return (
    <div className="asks" aria-live="polite">
      {first && <AskCard key={first.id} ask={first} more={rest.length} />}
    </div>
  )
}
