import { type ReactNode, useState } from 'react'
import type { Output } from '../../protocol/operations.ts'
import { useServer } from '../access/server-context.ts'
import { useBoardAction, useBoardQuery } from '../panel/use-board-query.ts'

const brief = new Intl.NumberFormat('en', { notation: 'compact' })

export function Budget({ model, usage }: Output<'listFairies'>): ReactNode {
  // Usage changes at every step, which only an open panel has to follow.
  const { tokens, cached, budget } = useBoardQuery('chat', 'listFairies').data?.usage ?? usage
  const { isOwner } = useServer()
  const [draft, setDraft] = useState<string>()
  const set = useBoardAction('setBudget', 'The budget was not changed')
  if (draft !== undefined)
    return (
      <form
        className="form panel-item"
        onKeyDown={({ key }) => key === 'Escape' && setDraft(undefined)}
        onSubmit={(event) => {
          event.preventDefault()
          set.mutate({ tokens: Number(draft) }, { onSuccess: () => setDraft(undefined) })
        }}
      >
        <div className="form-row">
          <input
            autoFocus
            required
            type="number"
            min={0}
            aria-label="Tokens a day"
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
          />
          <button className="button primary">Set tokens a day</button>
          <button type="button" className="button outlined" onClick={() => setDraft(undefined)}>
            Cancel
          </button>
        </div>
      </form>
    )
  return (
    <div className="panel-line fairy-budget">
      <span className="quiet grow fairy-tool" title={model}>
        {brief.format(tokens)} of {brief.format(budget)} tokens today
        {cached > 0 && ` · ${brief.format(cached)} cached`} · {model}
      </span>
      {isOwner && (
        <button className="button small" onClick={() => setDraft(String(budget))}>
          Budget
        </button>
      )}
    </div>
  )
}
