import type { ReactNode } from 'react'
import { count } from '../../protocol/wording.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useMakeReal } from './use-make-real.ts'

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
