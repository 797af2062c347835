import type { Actor } from '../../../../protocol/actor.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { SteeringDeps } from './deps.ts'
import { authorityOf } from './directors.ts'
import { noteRequest } from './requests.ts'
import { isOpen, type TaskFields } from './tasks.ts'

export const VERBS = { todo: 'put back', doing: 'started', done: 'finished', failed: 'gave up' }

export const labelOf = ({ id, title }: Task): string => `${id} ${quote(title)}`
export const isReady = ({ status, waitsOn }: Task): boolean => status === 'todo' && waitsOn.length === 0

export function addTask(
  { tasks, timeline }: SteeringDeps,
  by: Pick<Actor, 'name'>,
  { after = [], ...fields }: Omit<TaskFields, 'status' | 'after'> & { after?: string[] },
): Task {
  const task = tasks.add(by.name, { ...fields, after, brief: fields.note, status: 'todo' })
  timeline.record(by, 'task', `added ${labelOf(task)}`, task)
  return task
}

/** Changes a task's status, with no check of who may. */
export function moveTask(
  { tasks, timeline }: SteeringDeps,
  by: Pick<Actor, 'name'>,
  task: Task,
  change: Pick<Task, 'status' | 'owner' | 'note'>,
): Task {
  const moved = tasks.write(task.id, { ...task, ...change })
  timeline.record(by, 'task', `${VERBS[moved.status]} ${labelOf(moved)}`, {
    shapes: moved.shapes,
    evidence: change.note,
  })
  return moved
}

/** Fails an agent's message. If that gave it a task, the task fails too, so that people see why where they look. */
export function failMessage(deps: SteeringDeps, n: number, name: string, note: string): void {
  const id = deps.queue.open(name).includes(n) && deps.messages.taskOf(n)
  const task = id ? deps.tasks.all().find((each) => each.id === id) : undefined
  if (isOpen(task) && task.owner === name) moveTask(deps, { name }, task, { status: 'failed', note })
  deps.queue.finish(n, name, 'failed')
}

/** Makes a change, then tells each agent that now has a task it can start. */
export function changeTasks<Reply>(deps: SteeringDeps, caller: Caller, write: () => Reply): Reply {
  const { tasks, agents, directors, messages, idempotency } = deps
  const orderOf = ({ id, owner, title, note, shapes }: Task): string =>
    JSON.stringify([id, owner, title, note, shapes])
  return idempotency.once(caller, () => {
    const before = tasks.all()
    const known = new Set(before.flatMap((task) => (isReady(task) ? `${task.id} ${task.owner}` : [])))
    const orders = new Set(before.map(orderOf))
    const reply = write()
    for (const task of tasks.all()) {
      const { id, owner, shapes } = task
      if (owner && isOpen(task) && !orders.has(orderOf(task))) {
        directors.refuseUnlessDirector(authorityOf(caller.actor), agents.find(owner)?.name ?? owner)
        tasks.setMember(id, authorityOf(caller.actor))
      }
      if (!owner || owner === caller.actor.name || !isReady(task) || known.has(`${id} ${owner}`)) continue
      // It may have been given to a name before any agent of that name came.
      const member = tasks.memberOf(id)
      if (!directors.mayDirect(member, agents.find(owner)?.name ?? owner)) continue
      noteRequest(deps, caller.actor, owner)
      messages.notify(agents.address(owner), {
        words: task.title,
        task: id,
        kind: 'task',
        text: `Task ${labelOf(task)} is yours, and ready. Claim it to start.`,
        shapes,
        guest: caller.actor.guest,
        member,
      })
    }
    return reply
  })
}
