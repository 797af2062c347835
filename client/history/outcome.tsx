import { createContext, type ReactNode, use } from 'react'
import type { Input, Output } from '../../protocol/operations.ts'
import { count } from '../../protocol/wording.ts'
import { WithShapeNames } from '../panel/shape-names.ts'
import { Icon } from '../ui/icon.tsx'

/** The result of the last undo or restore. It stays visible with a button to reverse it, so neither needs a confirmation. */
export interface Outcome extends Partial<Pick<Output<'undo'>, 'change' | 'left' | 'notes'>> {
  text: string
  /** The label of the button that takes it back. */
  back: string
}

interface Actions {
  undo(input: Input<'undo'>): void
  show(outcome: Outcome | undefined): void
  isBusy: boolean
}

export const HistoryActions = createContext<Actions | undefined>(undefined)

export const useHistoryActions = (): Actions => use(HistoryActions)!

const MOST_LEFT = 20

export function outcomeOf({ undone, change, left, notes }: Output<'undo'>, back: string): Outcome {
  const done = [...Map.groupBy(undone, ({ how }) => how)].map(
    ([how, all]) => `${count(all.length, 'shape')} ${how}`,
  )
  return {
    text: done.length > 0 ? `${done.join(', ')}.` : 'Nothing was undone.',
    back,
    change,
    left,
    notes,
  }
}

export function OutcomeNote({ text, back, change, left = [], notes = [] }: Outcome): ReactNode {
  const { undo, show, isBusy } = useHistoryActions()
  return (
    <div className="panel-item outcome">
      <div className="panel-line">
        <strong className="grow">{text}</strong>
        {change !== undefined && (
          <button className="button small outlined" disabled={isBusy} onClick={() => undo({ change })}>
            {back}
          </button>
        )}
        <button className="button small" aria-label="Dismiss" onClick={() => show(undefined)}>
          <Icon name="cross-2" />
        </button>
      </div>
      {[
        ...left.slice(0, MOST_LEFT).map(({ id, why }) => `Left ${id}: ${why}.`),
        ...(left.length > MOST_LEFT ? [`And ${left.length - MOST_LEFT} more were left.`] : []),
        ...notes,
      ].map((line) => (
        <p key={line} className="quiet">
          <WithShapeNames text={line} />
        </p>
      ))}
    </div>
  )
}
