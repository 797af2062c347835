import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { type TLUiDialogProps, useDialogs } from 'tldraw'
import type { JobKind } from '../../protocol/operations/jobs.ts'
import { Dialog } from './dialog.tsx'
import { type Fields, Form } from './form.tsx'
import { JobProgress } from './job-progress.tsx'

export interface Question {
  title: string
  detail: ReactNode
  /** The label of the button that goes ahead. */
  verb: string
  run(): Promise<unknown>
  /** The job that `run` starts on the server, if it starts one. */
  job?: JobKind
}

function ConfirmDialog({ title, detail, verb, run, job, onClose }: Question & TLUiDialogProps): ReactNode {
  const action = useMutation<unknown, Error, Fields>({ mutationFn: run, onSuccess: onClose })
  return (
    <Dialog title={title}>
      <Form action={action}>
        <p>{detail}</p>
        {job && action.isPending && <JobProgress kinds={[job]} />}
        <div className="form-row">
          <button type="button" className="button outlined" autoFocus onClick={onClose}>
            Cancel
          </button>
          <button className="button danger">{verb}</button>
        </div>
      </Form>
    </Dialog>
  )
}

/** Asks before something that cannot be undone. */
export function useConfirm(): (question: Question) => void {
  const { addDialog } = useDialogs()
  return (question) => void addDialog({ component: (props) => <ConfirmDialog {...props} {...question} /> })
}
