import './flows.css'
import type { ReactNode } from 'react'
import { useEditor } from 'tldraw'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import { clip } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { useBoardAction, useCanEdit } from '../panel/use-board-query.ts'
import { isOpen, useFlow, watchedRun } from './use-flow.ts'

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

function summaryOf(run: FlowRun | undefined): string {
  if (!run) return 'Flow'
  if (run.status === 'running') return run.to ? `Running with ${run.to}` : 'Running'
  return { paused: 'Paused', done: 'Done', stopped: 'Stopped', failed: 'Failed' }[run.status]
}

function FlowBar({ shape, run }: { shape?: string; run?: FlowRun }): ReactNode {
  const editor = useEditor()
  const canEdit = useCanEdit()
  const start = useBoardAction('runFlow', 'The flow did not run')
  const stop = useBoardAction('stopFlow', 'The flow was not stopped')
  const isRunning = run?.status === 'running'
  const go = (step: boolean): void =>
    start.mutate({ shape: shape!, step }, { onSuccess: ({ id }) => watchedRun.set(id) })
  const action = (label: string, onClick: () => void, look = 'outlined'): ReactNode => (
    <button className={`button small ${look}`} onClick={onClick}>
      {label}
    </button>
  )
  return (
    <div className="flow-bar" role="group" aria-label="Flow">
      <div className="panel-line">
        <strong className="grow" role="status">
          {summaryOf(run)}
        </strong>
        {canEdit && shape && !isRunning && action('Run', () => go(false), 'primary')}
        {canEdit && shape && action(isRunning ? 'Pause' : 'Step', () => go(true))}
        {run && isOpen(run)
          ? canEdit && action('Stop', () => stop.mutate({ id: run.id }))
          : action('Close', () => (watchedRun.set(undefined), editor.selectNone()), '')}
      </div>
      {run?.reason && <p className="quiet">{run.reason}</p>}
    </div>
  )
}

/** What each block of a flow is doing and has come to, with the controls of the flow in hand. */
export function FlowMarks(): ReactNode {
  const { shape, run, shown } = useFlow()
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
      {(shape ?? run) && <FlowBar shape={shape} run={run} />}
    </>
  )
}
