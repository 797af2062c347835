import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { TLUiDialogProps } from 'tldraw'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { LIMITS } from '../../protocol/limits.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { useAgents } from '../steering/use-agents.ts'
import { Dialog } from '../ui/dialog.tsx'
import { type Fields, Form } from '../ui/form.tsx'

/** Edits a frame's note for agents, and the instruction that makes it a zone. */
export function AreaDialog({ frame, onClose }: TLUiDialogProps & { frame: string }): ReactNode {
  const { board, saves } = useBoard()
  const { data } = useBoardQuery('areas', 'listAreas')
  const agents = useAgents().data?.agents.flatMap(({ name, under }) => (under ? [] : name)) ?? []
  const save = useMutation({
    mutationFn: (fields: Fields) =>
      saves.saved().then(() => call('setArea', { ...fields, board: board.id, frame })),
    onSuccess: onClose,
  })
  const area = data?.areas.find(({ record }) => record === frame)
  return (
    <Dialog title="Agents in this frame">
      {data && (
        <Form action={save}>
          <label>
            A note for any agent that works here
            <textarea
              autoFocus
              name="note"
              maxLength={LIMITS.areaLength}
              defaultValue={area?.note}
              placeholder="Keep to the names in the glossary."
            />
          </label>
          <label>
            What to do with each shape that enters
            <textarea
              name="instruction"
              maxLength={LIMITS.areaLength}
              defaultValue={area?.instruction}
              placeholder="Translate it into French."
            />
          </label>
          <label>
            Who does it
            <select name="agent" defaultValue={area?.agent ?? agents[0]}>
              {agents.length === 0 && <option value="">Connect an agent first</option>}
              <SelectOptions of={[...new Set([...agents, area?.agent ?? []].flat())]} />
            </select>
          </label>
          {area && <p className="quiet">To remove the note or the zone, empty its text and save.</p>}
          <button className="button primary">Save</button>
        </Form>
      )}
    </Dialog>
  )
}
