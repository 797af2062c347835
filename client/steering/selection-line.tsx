import type { ReactNode } from 'react'
import { count } from '../../protocol/wording.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useMakeReal } from './use-make-real.ts'

/** Shows the shapes attached to a message, with the Make real button. `text` is the draft, which that button sends too. */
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
