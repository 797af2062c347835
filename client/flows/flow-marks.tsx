import './flows.css'
import type { ReactNode } from 'react'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useFlow } from './use-flow.ts'

type Block = FlowRun['blocks'][number]

const SHOWN = 40
const COLORS: Partial<Record<Block['status'], string>> = {
  running: '#1864ab',
  next: '#9c36b5',
  failed: '#c92a2a',
}

/** A state or an output shows its result itself. */
function captionOf({ kind, status, turns, result }: Block): string {
  const word = { running: 'Running', next: 'Next', failed: 'Failed', idle: '', done: '' }[status]
  const said = kind === 'do' || kind === 'if' ? clip(result ?? '', SHOWN) : ''
  return [word || said, turns > 1 && `×${turns}`].filter(Boolean).join(' · ')
}

/** What each block of a flow is doing and has come to, with the controls of the flow in hand. */
export function FlowMarks(): ReactNode {
  const { shown } = useFlow()
  return (
    <>
      {shown.flatMap(({ id, blocks }) =>
        blocks.map((block) => {
          const caption = captionOf(block)
          return (
            caption && (
              <OnShape
                key={`${id} ${block.id}`}
                record={block.record}
                className={`task-mark flow-mark flow-${block.status}`}
                color={COLORS[block.status]}
              >
                <span>{caption}</span>
              </OnShape>
            )
          )
        }),
      )}
    </>
  )
}
