import type { Actor } from '../../../../protocol/actor.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Handler } from '../../core/handler.ts'
import { linksTo } from '../../core/shape-links.ts'
import type { SteeringDeps } from './deps.ts'
import { addTask, changeTasks, isReady, labelOf, moveTask, VERBS } from './task-changes.ts'
import { isWhollyShown, tasksShownTo } from './task-visibility.ts'

/** Whether a name is the actor's own, its agent's or one of its workers'. */
const isSameAgent = ({ name, under }: Actor, other: string): boolean =>
  other === name || other === under || other.startsWith(`${name}/`)

const requireTask = (deps: SteeringDeps, actor: Actor, id: string): Task =>
  deps.tasks.require(id, 'id', tasksShownTo(deps, actor))

export const listTasks: Handler<SteeringDeps, 'listTasks'> = (deps, { status, id }, { actor }) => ({
  tasks: (id ? [requireTask(deps, actor, id)] : tasksShownTo(deps, actor)).filter(
    (task) => !status || task.status === status,
  ),
})

/** A guest may see a task on a card, and yet not its notes, which a change would give them or drop. */
function requireWholeTask(deps: SteeringDeps, actor: Actor, id: string): Task {
  const own = deps.tasks.all().filter((task) => isWhollyShown(actor, task))
  return deps.tasks.require(id, 'id', own)
}

const ownerOf = ({ agents }: SteeringDeps, given: string | undefined): string | undefined =>
  given ? agents.meant(given) : undefined

export const createTask: Handler<SteeringDeps, 'createTask'> = async (deps, input, caller) => {
  const shapes = await linksTo(deps, input.shapes)
  return changeTasks(deps, caller, () =>
    addTask(deps, caller.actor, { ...input, owner: ownerOf(deps, input.owner), shapes }),
  )
}

function refuseStart(task: Task, actor: Actor): void {
  const { id, status, owner, waitsOn } = task
  if (status === 'done') throw new Problem('settled', `${id} is done.`)
  if (owner && owner !== actor.name && (status === 'doing' || (status === 'todo' && owner !== actor.under)))
    throw new Problem('taken', `${quote(owner)} has ${id}. Claim another.`)
  if (waitsOn.length > 0) throw new Problem('not_ready', `${id} waits on ${waitsOn.join(', ')}.`)
}

export const claimTask: Handler<SteeringDeps, 'claimTask'> = (deps, { id }, caller) =>
  changeTasks(deps, caller, () => {
    const { actor } = caller
    const ready = deps.tasks.all().filter(isReady)
    const found = id
      ? requireWholeTask(deps, actor, id)
      : (ready.find(({ owner }) => owner === actor.name) ??
        ready.find(({ owner }) => !owner || owner === actor.under))
    if (!found) return {}
    // Two consumers may share a name, and only one may get it.
    if (found.status === 'doing')
      throw new Problem('taken', `${quote(found.owner ?? 'Someone')} has ${found.id}. Claim another.`)
    refuseStart(found, actor)
    return { task: moveTask(deps, actor, found, { status: 'doing', owner: actor.name }) }
  })

export const updateTask: Handler<SteeringDeps, 'updateTask'> = async (deps, { id, ...input }, caller) => {
  const { actor } = caller
  const shapes = input.shapes && (await linksTo(deps, input.shapes))
  return changeTasks(deps, caller, () => {
    const old = requireWholeTask(deps, actor, id)
    if (actor.kind === 'agent' && old.owner && !isSameAgent(actor, old.owner) && !isSameAgent(actor, old.by))
      throw new Problem('taken', `${quote(old.owner)} has ${old.id}. Send it a message instead.`)
    const { title = old.title, status = old.status, after = old.after, note = old.note } = input
    const isStarting = status === 'doing' && old.status !== 'doing'
    if (isStarting && actor.kind === 'agent') refuseStart(old, actor)
    const kept = old.owner ?? (isStarting && actor.kind === 'agent' ? actor.name : undefined)
    // A model that leaves `owner` blank on work in hand, or ended, does not mean to disown it.
    const isFreed = input.owner === '' && (actor.kind === 'person' || status === 'todo')
    const owner = isFreed ? undefined : (ownerOf(deps, input.owner) ?? kept)
    const isBriefing =
      old.status === 'todo' && status === 'todo' && (actor.kind === 'person' || actor.name === old.by)
    const task = deps.tasks.write(old.id, {
      title,
      status,
      owner,
      after,
      note,
      brief: isBriefing ? (input.note ?? old.brief) : old.brief,
      shapes: shapes ?? old.shapes,
    })
    const text = `${status === old.status ? 'changed' : VERBS[status]} ${labelOf(task)}`
    deps.timeline.record(actor, 'task', text, { shapes: task.shapes, evidence: input.note })
    return task
  })
}

export const deleteTask: Handler<SteeringDeps, 'deleteTask'> = (deps, { id }, caller) =>
  changeTasks(deps, caller, () => {
    const task = requireWholeTask(deps, caller.actor, id)
    if (caller.actor.kind === 'agent' && !isSameAgent(caller.actor, task.by))
      throw new Problem('forbidden', `${quote(task.by)} made ${task.id}, and an agent deletes only its own.`)
    deps.tasks.remove(task.id)
    deps.timeline.record(caller.actor, 'task', `deleted ${labelOf(task)}`)
    return { deleted: task.id }
  })
