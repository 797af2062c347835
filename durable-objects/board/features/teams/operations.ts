import { overlaps } from '../../../../shapes/geometry.ts'
import type { Entry } from '../../../../canvas/outline/entry.ts'
import type { Outline } from '../../../../canvas/outline/outline.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { HELPER } from '../../../../protocol/operations/teams.ts'
import { Problem } from '../../../../protocol/problem.ts'

import { clip, quote, someQuoted, words } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { Handler } from '../../core/handler.ts'
import type { DrawServices } from '../../drawing/services.ts'
import { addHelper, requireModel } from '../fairies/roster.ts'
import { draw } from '../../drawing/draw.ts'
import { engage } from '../fairies/stopping.ts'
import { authorityOf } from '../steering/directors.ts'
import { sendMessage } from '../steering/message-operations.ts'
import { refuseIfRestrained } from '../steering/policy.ts'
import { addTask, labelOf } from '../steering/task-changes.ts'
import type { TeamsDeps } from './deps.ts'

type Part = Input<'splitWork'>['parts'][number]

/** A frame grows with what is drawn in it, and pushes its neighbours away. */
const NEW_FRAME = { type: 'frame', w: 400, h: 260 } as const

export const askTeam: Handler<TeamsDeps, 'askTeam'> = async (
  deps,
  { text, members, lead: named, shapes },
  caller,
) => {
  const { agents, fairies } = deps
  const names = [...new Set([...(named ? [named] : []), ...members].map((name) => agents.meant(name)))]
  if (names.length < 2) throw new Problem('bad_input', 'a team needs two different agents.', 'members')
  const able = fairies.all().filter(({ abilities }) => abilities.includes('tasks'))
  const canLead = (name: string): boolean => !fairies.has(name) || able.some((fairy) => fairy.name === name)
  const lead = named
    ? names[0]
    : (names.find((name) => fairies.has(name) && canLead(name)) ?? names.find(canLead))
  if (!lead || !canLead(lead))
    throw new Problem('bad_input', 'a fairy needs the ability to keep tasks if it is to lead.', 'lead')
  const others = names.filter((name) => name !== lead)
  for (const name of names) engage(deps, caller.actor, name, 'members')
  const { id } = await sendMessage(
    deps,
    { kind: 'teamRequest', text, members: others, to: lead, shapes },
    caller,
  )
  return { id, lead }
}

/** Frames that are given must be apart from one another, and from those that other tasks have. */
function checkFrames({ teams }: TeamsDeps, outline: Outline, given: Part[]): void {
  const taken = teams.all().flatMap(({ frame }) => outline.get(frame) ?? [])
  for (const [i, { frame: name }] of given.entries()) {
    if (!name) continue
    const field = `parts[${i}].frame`
    const frame = outline.require(name, field)
    if (frame.type !== 'frame') throw new Problem('bad_input', `${quote(name)} is not a frame.`, field)
    const other = taken.find((each) => each.page === frame.page && overlaps(each, frame))
    if (other)
      throw new Problem(
        'taken',
        `it overlaps ${quote(other.name)}, which another task has. Leave it out for a new frame.`,
        field,
      )
    taken.push(frame)
  }
}

function checkOwners(deps: TeamsDeps, actor: Actor, given: Part[]): void {
  const { name, under } = actor
  const { teams, tasks, fairies } = deps
  for (const { owner } of given)
    if (owner) deps.directors.refuseUnlessDirector(authorityOf(actor), deps.agents.meant(owner))
  if (under) throw new Problem('forbidden', `A worker cannot split its work. Ask ${quote(under)}.`)
  if (teams.all().filter(({ lead }) => lead === name).length + given.length > LIMITS.teamTasks)
    throw new Problem('too_large', `an agent hands out ${LIMITS.teamTasks} tasks at a time.`, 'parts')
  tasks.refuseIfFull(given.length)
  const helpers = given.filter(({ owner }) => owner?.toLowerCase() === HELPER).length
  if (helpers > 0) requireModel(deps)
  if (helpers + fairies.all().filter((fairy) => fairy.under === name).length > LIMITS.helpers)
    throw new Problem('too_large', `an agent has ${LIMITS.helpers} helpers at a time.`, 'parts')
  for (const [i, { owner = '' }] of given.entries()) {
    engage(deps, actor, deps.agents.meant(owner), `parts[${i}].owner`)
    // Each would wait for the other.
    const isWaiting = owner.toLowerCase() === name.toLowerCase() || teams.isLeading(deps.agents.meant(owner))
    if (isWaiting && fairies.has(owner))
      throw new Problem(
        'bad_input',
        `${quote(owner)} leads a team, and waits for it. Give it to another, or to "${HELPER}".`,
        `parts[${i}].owner`,
      )
  }
}

const noticeOf = (task: Task, lead: string, frame: Entry, isFairy: boolean, titles: string[]): string =>
  words(
    `Task ${labelOf(task)} is yours, in the team that ${quote(lead)} leads.`,
    task.note && `Its note: ${task.note}\n`,
    `The frame ${quote(frame.name)} is yours alone. Draw there, with ids that start with "${task.id}-".`,
    titles.length > 1 &&
      `The parts are ${someQuoted(titles, 8, 60)}. End by saying which of your shapes they should join.`,
    !isFairy && 'Claim the task to start, and update its status and note when it ends.',
  )

export async function splitWork(
  deps: TeamsDeps,
  { parts: given, origin }: Input<'splitWork'> & { origin: string },
  caller: Caller,
  services: DrawServices,
): Promise<Output<'splitWork'>> {
  const { agents, fairies, messages, teams, outlines } = deps
  const { actor } = caller
  checkOwners(deps, actor, given)
  checkFrames(deps, await outlines.current(), given)

  const titles = given.map(({ title }) => title)
  let n = 0
  const freeName = (): string => (deps.shapes.idOf(`part${++n}`) ? freeName() : `part${n}`)
  const frames = given.map(({ frame }) => frame ?? freeName())
  const shapes = given.flatMap(({ frame, title }, i) =>
    frame ? [] : { id: frames[i]!, text: clip(title, 50), ...NEW_FRAME },
  )
  if (shapes.length > 0) await draw(deps, { input: { shapes }, images: {} }, { actor }, services)

  const outline = await outlines.current()
  // A stop may have come meanwhile.
  refuseIfRestrained(agents.restraintsOn(actor), 'stopped')
  return deps.idempotency.keep(caller, () => ({
    tasks: given.map(({ title, note, owner: named }, i) => {
      const frame = outline.require(frames[i]!, `parts[${i}].frame`)
      const links = [{ id: frame.name, record: frame.id }]
      const owner =
        named &&
        (named.toLowerCase() === HELPER
          ? addHelper(deps, actor, origin).name
          : agents.address(agents.meant(named)))
      const task = addTask(deps, actor, { title, note, owner, shapes: links })
      const message =
        owner && owner !== actor.name
          ? messages.notify(owner, {
              kind: 'task',
              text: noticeOf(task, actor.name, frame, fairies.has(owner), titles),
              words: title,
              shapes: links,
              guest: actor.guest,
              member: authorityOf(actor),
            })
          : null
      teams.add({
        task: task.id,
        lead: actor.name,
        frame: frame.id,
        message,
        due: Date.now() + LIMITS.teamMinutes * 60_000,
      })
      return task
    }),
  }))
}
