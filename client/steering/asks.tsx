import { type ChangeEvent, type ReactNode, useState } from 'react'
import type { TLUiIconType } from 'tldraw'
import { agentColorOf } from '../../protocol/agent-look.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import { APPROVAL, type Ask } from '../../protocol/operations/steering/asks.ts'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { WithShapeNames } from '../panel/shape-names.ts'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import { useDraft } from '../panel/use-draft.ts'
import { useOwnKeys } from '../panel/use-own-keys.ts'
import { Icon } from '../ui/icon.tsx'
import { useOnlyDirector } from './use-agents.ts'

/** `pager` leads to the other asks that wait. */
function AskCard({ ask, pager }: { ask: Ask; pager: ReactNode }): ReactNode {
  const { id, by, question, options, mode, shapes } = ask
  const [typed, setTyped] = useDraft(`ask ${id}`, '')
  const field = {
    value: typed,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setTyped(target.value),
    autoComplete: 'off',
  }
  const director = useOnlyDirector(by)
  const canDirect = useCanDirect() && !director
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
        </span>
        {pager}
        {(canDirect || director) && (
          <button
            className="button small"
            aria-label="Dismiss the question"
            onClick={() => dismiss.mutate({ id })}
          >
            <Icon name="cross-2" />
          </button>
        )}
      </div>
      <p tabIndex={0}>
        <WithShapeNames text={question} />
      </p>
      <ShapeChips shapes={shapes} />
      {director && <span className="quiet">For {director} to answer</span>}
      {canDirect && options && (
        <div className="panel-line">
          {options.map((option) => (
            <button
              key={option}
              className={`button ${option === APPROVAL[0] ? 'primary' : 'outlined'}`}
              disabled={!answer.isIdle && !answer.isError}
              onClick={() => answer.mutate({ id, answer: option, reason: typed })}
            >
              {isApproval ? (
                option.replace(/^./, (first) => first.toUpperCase())
              ) : (
                <WithShapeNames text={option} />
              )}
            </button>
          ))}
          {isApproval && (
            <div className="form grow">
              <input
                aria-label="Why"
                placeholder="Why? (optional)"
                maxLength={LIMITS.messageLength / 2}
                {...field}
              />
            </div>
          )}
        </div>
      )}
      {canDirect && !options && (
        <form
          className="form"
          onSubmit={(event) => {
            event.preventDefault()
            if (!answer.isPending) answer.mutate({ id, answer: typed })
          }}
        >
          <div className="form-row">
            <input aria-label="Your answer" required maxLength={LIMITS.messageLength} {...field} />
            <button className="button primary">Answer</button>
          </div>
        </form>
      )}
    </section>
  )
}

/** The questions that wait, over the canvas: one at a time, and the oldest first. */
export function Asks(): ReactNode {
  const asks = useBoardQuery('asks', 'listAsks').data?.asks ?? []
  const [chosen, choose] = useState<string>()
  const at = Math.max(0, idsOf(asks).indexOf(chosen ?? ''))
  const turn = (by: number, label: string, icon: TLUiIconType): ReactNode => (
    <button
      className="button small"
      data-repeatable
      aria-label={label}
      onClick={() => choose(asks.at((at + by) % asks.length)!.id)}
    >
      <Icon name={icon} />
    </button>
  )
  const pager = asks.length > 1 && (
    <>
      {turn(-1, 'Previous question', 'chevron-left')}
      <span className="quiet">
        {at + 1} of {asks.length}
      </span>
      {turn(1, 'Next question', 'chevron-right')}
    </>
  )
  return (
    <div className="asks" aria-live="polite">
      {asks[at] && <AskCard key={asks[at].id} ask={asks[at]} pager={pager} />}
    </div>
  )
}
