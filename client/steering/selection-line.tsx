import type { ReactNode } from 'react'
import { useToasts } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { count } from '../../protocol/wording.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction } from '../panel/use-board-query.ts'

/** Has an agent make a page of the selected shapes. With no `to`, the board chooses the agent. */
export function useMakeReal(): (more?: { to?: string; text?: string }) => Promise<boolean> {
  const shapes = useSelection().slice(0, LIMITS.linkedShapes / 2)
  const { addToast } = useToasts()
  const { mutateAsync } = useBoardAction('makeReal', 'No agent was asked')
  return (more) =>
    mutateAsync({ shapes, ...more }).then(
      ({ to }) => {
        addToast(
          to
            ? { title: `${to} has been asked to make it real` }
            : { title: 'It waits for an agent', description: 'Connect one under Agents, or add a fairy.' },
        )
        return true
      },
      () => false,
    )
}

/** What a message is about. `text` is what has been typed, which goes with Make real too. */
export function SelectionLine({
  to,
  text,
  onSent,
}: {
  to?: string
  text: string
  onSent(): void
}): ReactNode {
  const { length } = useSelection()
  const makeReal = useMakeReal()
  return (
    <>
      <p className="quiet grow">
        {length > 0 ? `With ${count(length, 'selected shape')}` : 'Select shapes to attach them'}
      </p>
      {length > 0 && (
        <button
          type="button"
          className="button small outlined"
          onClick={async () => (await makeReal({ to, text: text.trim() || undefined })) && onSent()}
        >
          Make real
        </button>
      )}
    </>
  )
}
