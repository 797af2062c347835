import './context.css'
import { type ReactNode, useState } from 'react'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { STATE_NAMES } from './pins-tab.tsx'

export function PinMarks(): ReactNode {
  const pins = useBoardQuery('pins', 'listPins').data?.pins ?? []
  // A pin goes with its shape, and an undo may bring both back.
  const [hasHadPins, setHasHadPins] = useState(false)
  if (pins.length > 0 && !hasHadPins) setHasHadPins(true)
  useRefetchAfterEdits('pins', hasHadPins)
  return pins.map(({ record, state }) => (
    <OnShape key={record} record={record} className="pin-mark">
      <span data-read={state}>Pin · {STATE_NAMES[state].toLowerCase()}</span>
    </OnShape>
  ))
}
