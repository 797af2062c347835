import { useState } from 'react'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import type { Tag } from '../panel/tag.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { STATE_NAMES } from './pins-tab.tsx'

const COLORS = { unread: undefined, read: '#237032', changed: '#c2410c' }

export function usePinTags(): Tag[] {
  const pins = useBoardQuery('pins', 'listPins').data?.pins ?? []
  // Keep refetching after the last pin goes: a pin is deleted with its shape, and an undo may restore both.
  const [hasHadPins, setHasHadPins] = useState(false)
  if (pins.length > 0 && !hasHadPins) setHasHadPins(true)
  useRefetchAfterEdits('pins', hasHadPins)
  return pins.map(({ record, state }) => ({
    record,
    kind: 'pin',
    color: COLORS[state],
    text: `Pin · ${STATE_NAMES[state].toLowerCase()}`,
  }))
}
