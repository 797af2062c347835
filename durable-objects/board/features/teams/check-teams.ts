import { LIMITS } from '../../../../protocol/limits.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { clip, quote } from '../../../../protocol/wording.ts'
import { serialId } from '../../core/serial-ids.ts'
import type { StoredFairy } from '../fairies/fairies.ts'
import type { ProgressReport } from '../fairies/progress.ts'
import { dismiss } from '../fairies/roster.ts'
import { interrupt } from '../fairies/stopping.ts'
import { labelOf, moveTask } from '../steering/task-changes.ts'
import { isOpen } from '../steering/tasks.ts'
import type { TeamsDeps } from './deps.ts'
import type { TeamTask } from './teams.ts'

const BOARD = { name: 'Drawroom' }
/** Milliseconds between checks of deadlines. A change to a task or a message starts a check at once. */
const WATCH = 30_000

/** Why a task that is still open has ended, if it has. */
function endingOf(
  { agents, messages }: TeamsDeps,
  { message, due }: TeamTask,
  { owner }: Task,
): Pick<Task, 'status' | 'note'> | undefined {
  const failed = (note: string): ReturnType<typeof endingOf> => ({ status: 'failed', note })
  const answer = message === null ? undefined : messages.answerTo(message)
  const hasFailed = message !== null && messages.get(message)?.status === 'failed'
  if (answer) return { status: hasFailed ? 'failed' : 'done', note: answer.text }

  if (owner && agents.get(owner)?.stoppedBy) return failed('Its owner was stopped.')
  if (!owner && message !== null) return failed('Its owner left.')
  return Date.now() >= due ? failed(`Not done within ${LIMITS.teamMinutes} minutes.`) : undefined
}

const resultOf = ({ id, task }: TeamTask): string =>
  task
    ? `${labelOf(task)} ${task.status} in ${quote(task.shapes[0]?.id ?? '')}${task.note && task.note !== task.brief ? `: ${quote(task.note, 300)}` : ''}`
    : `${id} was deleted`

/** Ends the tasks that are over, and tells each lead whose team has no more. */
function settle(deps: TeamsDeps): void {
  const { teams, queue, messages, agents } = deps
  for (const share of teams.all()) {
    const { task, message } = share
    const ending = isOpen(task) ? endingOf(deps, share, task) : undefined
    if (ending) moveTask(deps, BOARD, task!, { ...ending, note: clip(ending.note!, LIMITS.messageLength) })
    // A fairy that is still at work on a task that has been taken from it breaks off.
    if (message === null || (task && ending?.status !== 'failed')) continue
    for (const { agent } of queue.deliveriesOf(message)) {
      queue.finish(message, agent, 'failed')
      interrupt(deps, [agent])
    }
  }
  for (const [lead, shares] of Map.groupBy(teams.all(), (share) => share.lead)) {
    if (shares.some(({ task }) => isOpen(task))) continue
    teams.disband(lead)
    const agent = agents.get(lead)
    if (!agent || agent.ended || agent.stoppedBy) continue
    const text = [
      'Team: the tasks that you handed out have ended. Review them, and finish the request.',
      ...shares.map(resultOf),
    ]
    messages.notify(lead, {
      kind: 'teamResults',
      text: text.join('\n'),
      shapes: shares.flatMap(({ task }) => task?.shapes ?? []),
    })
  }
}

/** The board's job for teams. Returns the delay until its next run, or undefined if it needs none. */
export async function checkTeams(deps: TeamsDeps): Promise<number | undefined> {
  const { sql, teams, fairies } = deps
  sql.transaction(() => settle(deps))
  const busy = new Set(teams.all().flatMap(({ task }) => (isOpen(task) ? task.owner : [])))
  const spent = fairies.all().filter(({ under, name }) => under && !busy.has(name))
  await Promise.all(spent.map((helper) => dismiss(deps, helper, BOARD)))
  return teams.isAtWork ? WATCH : undefined
}

/** Moves a fairy's task on as it works: it need not do that itself, and a helper cannot. One that has asked a person is not done. */
export function moveTeamTasks(
  deps: TeamsDeps,
  fairy: StoredFairy,
  { accepted = [], ending }: ProgressReport,
): void {
  const { teams, asks } = deps
  for (const { message, task } of accepted.length > 0 ? teams.all() : [])
    if (
      task?.status === 'todo' &&
      task.owner === fairy.name &&
      accepted.includes(serialId('m', message ?? 0))
    )
      moveTask(deps, fairy, task, { status: 'doing', owner: fairy.name })
  if (!ending || (ending.outcome === 'done' && asks.pending().some(({ by }) => by === fairy.name))) return
  for (const { task } of teams.doneBy(fairy.name))
    moveTask(deps, fairy, task, { status: ending.outcome, note: ending.text })
}
