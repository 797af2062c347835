import { useDraft } from '../panel/use-draft.ts'
import { TimelineTab } from '../steering/timeline-tab.tsx'
import './history.css'
import { type ReactNode, useState } from 'react'
import type { Input } from '../../protocol/operations.ts'
import { useBoardAction } from '../panel/use-board-query.ts'
import { Choices } from '../ui/choices.tsx'
import { AgentsWork } from './agents-work.tsx'
import { HistoryActions, type Outcome, OutcomeNote, outcomeOf } from './outcome.tsx'
import { Snapshots } from './snapshots.tsx'

const VIEWS = { Receipts: AgentsWork, Snapshots, Timeline: TimelineTab }
type View = keyof typeof VIEWS
const PUT_BACK = 'Put back'

export function HistoryTab(): ReactNode {
  const [view, setView] = useDraft<View>('history view', 'Receipts')
  const Shown = VIEWS[view]
  const [outcome, show] = useState<Outcome>()
  const { mutate, isPending } = useBoardAction('undo', 'Nothing was undone')
  function undo(input: Input<'undo'>): void {
    const isPuttingBack = outcome?.back === PUT_BACK && !!input.change && input.change === outcome.change
    mutate(input, { onSuccess: (reply) => show(outcomeOf(reply, isPuttingBack ? 'Undo again' : PUT_BACK)) })
  }
  return (
    <HistoryActions value={{ undo, show, isBusy: isPending }}>
      <div className="history-views">
        <Choices
          label="History"
          choices={Object.keys(VIEWS) as View[]}
          chosen={view}
          onChoose={(choice) => setView(choice)}
        />
      </div>
      <div role="status">{outcome && <OutcomeNote {...outcome} />}</div>
      <Shown />
    </HistoryActions>
  )
}
