import { useMutation, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import { call, refetchLibrary } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { type Fields, Form } from '../ui/form.tsx'
import { showView } from './agents-view.ts'

export const PolicyField = ({ policy }: { policy: string }): ReactNode => (
  <label>
    Policy, which every agent on this board is told
    <textarea
      name="policy"
      dir="auto"
      maxLength={LIMITS.policyLength}
      defaultValue={policy}
      placeholder="Red means deprecated. Never touch Production."
    />
  </label>
)

/** The board's policy, in the panel. */
export function PolicyForm(): ReactNode {
  const { id: board } = useBoard().board
  const { data } = useQuery({
    queryKey: ['boards', 'card', board],
    queryFn: () => call('describeBoard', { board }),
  })
  const save = useMutation({
    mutationFn: ({ policy = '' }: Fields) => call('fileBoard', { board, policy }).then(refetchLibrary),
    onSuccess: () => showView('conversation'),
  })
  return (
    data && (
      <div className="panel-body">
        <Form action={save} className="panel-item">
          <PolicyField key={data.policy} policy={data.policy ?? ''} />
          <button className="button primary">Save</button>
        </Form>
      </div>
    )
  )
}
