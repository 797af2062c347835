import { LIMITS } from '../../../../protocol/limits.ts'
import { quote } from '../../../../protocol/wording.ts'
import { halt } from '../steering/control.ts'
import type { Halt } from '../steering/deps.ts'
import { labelOf, moveTask } from '../steering/task-changes.ts'
import { isOpen } from '../steering/tasks.ts'
import type { TeamsDeps } from './deps.ts'
import type { TeamTask } from './teams.ts'

const BOARD = { name: 'Drawroom' }

/** The parts of a lead's split, and the plain tasks that it has given to the members of its latest team. */
function handedOutBy(
  { teams, tasks, messages }: TeamsDeps,
  lead: string,
): Pick<TeamTask, 'task' | 'message'>[] {
  const shares = teams.all().filter((share) => share.lead === lead)
  const [request] = messages.page(Number.MAX_SAFE_INTEGER, 1, { with: lead, kind: 'teamRequest' })
  if (request?.to !== lead || Date.now() - Date.parse(request.at) > LIMITS.teamMinutes * 60_000) return shares
  const plain = tasks
    .all()
    .filter(
      ({ id, by, owner = '' }) =>
        by === lead && request.team!.members.includes(owner) && !shares.some((share) => share.id === id),
    )
  return [...shares, ...plain.map((task) => ({ task, message: null }))]
}

/** Fails the open tasks that a halted lead has handed out, and halts those who are still at work on them. */
export function callTeamOff(deps: TeamsDeps, { name: lead, how }: Halt): void {
  const { teams, agents, fairies, messages, queue, scheduler } = deps
  const shares = handedOutBy(deps, lead)
  if (shares.length === 0) return
  teams.disband(lead)
  scheduler.schedule('teams', 0)
  // All are failed first, so that members who lead one another's work cannot halt each other without end.
  const working = shares.filter(
    ({ task, message }) => queue.open(task?.owner ?? '').includes(message ?? 0) || isOpen(task),
  )
  for (const { task } of working)
    if (isOpen(task))
      moveTask(deps, BOARD, task, { status: 'failed', note: `Called off, as its lead was ${how}.` })
  for (const { task, message } of working) {
    const { owner } = task!
    if (!owner || owner === lead || !agents.get(owner)) continue
    if (message !== null) queue.finish(message, owner, 'failed')
    halt(deps, { name: owner, how: 'stopped' })
    // We cannot abort a connected agent. Its edits are refused until it has read this.
    const text = `Task ${labelOf(task!)} is called off, as ${quote(lead)} was ${how}. Do no more for it.`
    if (!fairies.has(owner)) messages.notify(owner, { stop: true, text })
  }
}
