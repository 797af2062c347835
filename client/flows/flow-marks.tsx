import { useValue } from 'tldraw'
import { Problem } from '../../protocol/problem.ts'
import { reasonOf } from '../api.ts'
import './flows.css'
import type { ReactNode } from 'react'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { refusal, useFlow, whyItEnded } from './use-flow.ts'
import { FAILED, type Tag } from '../panel/tag.ts'

type BlockStatus = FlowRun['blocks'][number]

const SHOWN = 40
const COLORS: Partial<Record<BlockStatus['status'], string>> = {
  running: '#1864ab',
  next: '#9c36b5',
  failed: FAILED,
}

/** A block's status tag. State and output blocks display their own result, so theirs omits it. */
function captionOf({ kind, status, turns, result }: BlockStatus): string {
  const word = { running: 'Running', next: 'Next', failed: 'Failed', idle: '', done: '' }[status]
  const said = kind === 'do' || kind === 'if' ? clip(result ?? '', SHOWN) : ''
  return [word || said, turns > 1 && `×${turns}`].filter(Boolean).join(' · ')
}

/** Each block's status, and the reason on the block or arrow at which a flow failed or was refused. */
export function useFlowTags(): Tag[] {
  const refused = useValue(refusal)
  const tags = useFlow().shown.flatMap((run) =>
    run.blocks.flatMap((block): Tag | [] => {
      const { record, status } = block
      const text = captionOf(block)
      return text
        ? {
            record,
            kind: 'flow',
            color: COLORS[status],
            text,
            detail: status === 'failed' ? whyItEnded(run) : undefined,
          }
        : []
    }),
  )
  const record = refused instanceof Problem && refused.shape
  return record
    ? [...tags, { record, kind: 'flow', color: FAILED, text: 'Cannot run', detail: reasonOf(refused) }]
    : tags
}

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
