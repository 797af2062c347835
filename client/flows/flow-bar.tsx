import { reasonOf } from '../api.ts'
import { WithShapeNames } from '../panel/shape-names.ts'
import './flows.css'
import { useEffect, type ReactNode } from 'react'
import { useEditor, useValue } from 'tldraw'
import type { FlowRun } from '../../protocol/operations/flows.ts'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { isOpen, refusal, useFlow, watchedRun, whyItEnded } from './use-flow.ts'

function summaryOf(run: FlowRun | undefined): string {
  if (!run) return 'Flow'
  if (run.status === 'running') return run.to ? `Running with ${run.to}` : 'Running'
  return { paused: 'Paused', done: 'Done', stopped: 'Stopped', failed: 'Failed' }[run.status]
}

/** Run, step and stop buttons for the selected or running flow. */
export function FlowBar(): ReactNode {
  const { shape, run } = useFlow()
  const editor = useEditor()
  const canDirect = useCanDirect()
  const start = useBoardAction('runFlow')
  const refused = useValue(refusal)
  // A refusal is about the flow as it was, so an edit of it, or choosing another, clears it.
  useEffect(() => {
    const clear = (): void => void refusal.set(undefined)
    const stop = editor.store.listen(clear, { scope: 'document', source: 'user' })
    return () => (stop(), clear())
  }, [editor, shape])
  const stop = useBoardAction('stopFlow', 'The flow was not stopped')
  if (!shape && !run) return null
  const isRunning = run?.status === 'running'
  const go = (step: boolean): void =>
    start.mutate(
      { shape: shape!, step },
      {
        onSuccess: ({ id }) => watchedRun.set(id),
        onSettled: (_run, error) => refusal.set(error ?? undefined),
      },
    )
  const reason = refused ? reasonOf(refused) : run && whyItEnded(run)
  const action = (label: string, onClick: () => void, look = 'outlined'): ReactNode => (
    <button className={`button small ${look}`} onClick={onClick}>
      {label}
    </button>
  )
  return (
    <div className="notice flow-bar" role="group" aria-label="Flow">
      <div className="panel-line">
        <strong className="grow" role="status">
          {refused ? 'The flow did not run' : summaryOf(run)}
        </strong>
        {canDirect && shape && !isRunning && action('Run', () => go(false), 'primary')}
        {canDirect && shape && action(isRunning ? 'Pause' : 'Step', () => go(true))}
        {run && isOpen(run)
          ? canDirect && action('Stop', () => stop.mutate({ id: run.id }))
          : action('Close', () => (watchedRun.set(undefined), editor.selectNone()), '')}
      </div>
      {reason && (
        <p className="quiet">
          <WithShapeNames text={reason} />
        </p>
      )}
    </div>
  )
}
