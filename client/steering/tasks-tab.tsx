import type { ReactNode } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { type Task, TASK_STATUSES } from '../../protocol/operations/steering/tasks.ts'
import { clip, count } from '../../protocol/wording.ts'
import { QueryState } from '../panel/query-state.tsx'
import { ShapeChips, useSelection } from '../panel/shape-chips.tsx'
import { WithShapeNames } from '../panel/shape-names.ts'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import { discardDraft, useDraft } from '../panel/use-draft.ts'
import { Icon } from '../ui/icon.tsx'
import { useAgents } from './use-agents.ts'

export const STATUS_NAMES = { doing: 'Doing', todo: 'To do', failed: 'Failed', done: 'Done' }

function OwnerOptions({ owner }: { owner?: string }): ReactNode {
  const names = useAgents().data?.agents.map(({ name }) => name) ?? []
  return [...new Set(['', ...names, owner ?? ''])].map((name) => (
    <option key={name} value={name}>
      {name || 'Anyone'}
    </option>
  ))
}

function TaskRow({ task, all }: { task: Task; all: Task[] }): ReactNode {
  const { id, title, status, owner, waitsOn, shapes, note, brief } = task
  const canDirect = useCanDirect()
  const update = useBoardAction('updateTask', 'The task was not changed')
  const remove = useBoardAction('deleteTask', 'The task was not deleted')
  return (
    <li className="panel-item">
      <p>
        <WithShapeNames text={title} />{' '}
        <span className="quiet">
          {[
            !canDirect && owner,
            ...all.map((each) => waitsOn.includes(each.id) && `waits on “${clip(each.title, 30)}”`),
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </p>
      {brief && (
        <p className="quiet">
          <WithShapeNames text={brief} />
        </p>
      )}
      {note && note !== brief && (
        <p className="task-note" data-status={status}>
          <WithShapeNames text={note} />
        </p>
      )}
      <ShapeChips shapes={shapes} />
      {canDirect && (
        <div className="form form-row compact">
          <select
            aria-label={`Owner of ${id}`}
            value={owner ?? ''}
            onChange={({ target }) => update.mutate({ id, owner: target.value })}
          >
            <OwnerOptions owner={owner} />
          </select>
          <select
            aria-label={`Status of ${id}`}
            value={status}
            onChange={({ target }) => update.mutate({ id, status: target.value as Task['status'] })}
          >
            <SelectOptions of={TASK_STATUSES.map((each) => [each, STATUS_NAMES[each]])} />
          </select>
          <button className="button small" aria-label={`Delete ${id}`} onClick={() => remove.mutate({ id })}>
            <Icon name="trash" />
          </button>
        </div>
      )}
    </li>
  )
}

function NewTask(): ReactNode {
  const shapes = useSelection()
  const create = useBoardAction('createTask', 'The task was not added')
  const [title, setTitle] = useDraft('task', '')
  const [owner, setOwner] = useDraft('task owner', '')
  return (
    <form
      className="form panel-form"
      onSubmit={(event) => {
        event.preventDefault()
        if (!create.isPending)
          create.mutate({ title, owner, shapes }, { onSuccess: () => discardDraft('task', title) })
      }}
    >
      <input
        value={title}
        onChange={({ target }) => setTitle(target.value)}
        aria-label="New task"
        placeholder="New task"
        required
        maxLength={200}
        autoComplete="off"
      />
      <div className="form-row">
        <select aria-label="Its owner" value={owner} onChange={({ target }) => setOwner(target.value)}>
          <OwnerOptions />
        </select>
        <button className="button primary">Add</button>
      </div>
      <p className="quiet">
        {shapes.length > 0 ? `On ${count(shapes.length, 'selected shape')}` : 'Select shapes to link them'}
      </p>
    </form>
  )
}

export function TasksTab(): ReactNode {
  const query = useBoardQuery('tasks', 'listTasks')
  const canDirect = useCanDirect()
  const byStatus = Object.groupBy(query.data?.tasks ?? [], ({ status }) => status)
  return (
    <>
      <div className="panel-body">
        <QueryState
          query={query}
          empty={query.data?.tasks.length === 0 && 'No tasks. An agent claims one, and marks it done.'}
        />
        {Object.entries(STATUS_NAMES).map(([status, name]) => {
          const tasks = byStatus[status as Task['status']]
          return (
            tasks && (
              <section key={status}>
                <h2>
                  {name} · {tasks.length}
                </h2>
                <ul aria-label={name}>
                  {tasks.map((task) => (
                    <TaskRow key={task.id} task={task} all={query.data!.tasks} />
                  ))}
                </ul>
              </section>
            )
          )
        })}
      </div>
      {canDirect && <NewTask />}
    </>
  )
}
