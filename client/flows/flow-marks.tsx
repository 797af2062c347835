import './flows.css'
import type { ReactNode } from 'react'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useFlow } from './use-flow.ts'
import type { Tag } from '../panel/tag.ts'

type BlockStatus = FlowRun['blocks'][number]

const SHOWN = 40
const COLORS: Partial<Record<BlockStatus['status'], string>> = {
  running: '#1864ab',
  next: '#9c36b5',
  failed: '#c92a2a',
}

/** A block's status tag. State and output blocks display their own result, so theirs omits it. */
function captionOf({ kind, status, turns, result }: BlockStatus): string {
  const word = { running: 'Running', next: 'Next', failed: 'Failed', idle: '', done: '' }[status]
  const said = kind === 'do' || kind === 'if' ? clip(result ?? '', SHOWN) : ''
  return [word || said, turns > 1 && `×${turns}`].filter(Boolean).join(' · ')
}

export const useFlowTags = (): Tag[] =>
  useFlow().shown.flatMap(({ blocks }) =>
    blocks.flatMap((block): Tag | [] => {
      const text = captionOf(block)
      return text ? { record: block.record, kind: 'flow', color: COLORS[block.status], text } : []
    }),
  )

/** Rings the blocks that are running, are next or have failed. */
export const FlowMarks = (): ReactNode =>
  useFlow().shown.flatMap(({ id, blocks }) =>
    blocks.map(
      ({ record, status }) =>
        COLORS[status] && (
          <OnShape
            key={`${id} ${record}`}
            record={record}
            className={`flow-mark flow-${status}`}
            color={COLORS[status]}
          />
        ),
    ),
  )
