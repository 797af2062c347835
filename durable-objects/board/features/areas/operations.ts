import type { Output } from '../../../../protocol/operations.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Handler } from '../../core/handler.ts'
import { authorityOf } from '../steering/directors.ts'
import type { AreasDeps } from './deps.ts'

export const listAreas = ({ areas, shapes }: AreasDeps): Output<'listAreas'> => ({
  areas: areas.all().map(({ shape, note, instruction, agent, author }) => ({
    ...{ frame: shapes.nameOf(shape), record: shape, by: author },
    ...{ note: note ?? undefined, instruction: instruction ?? undefined, agent: agent ?? undefined },
  })),
  paused: areas.isPaused,
})

export const setArea: Handler<AreasDeps, 'setArea'> = (deps, { frame, note, instruction, agent }, caller) => {
  const { areas, shapes, records, agents, timeline } = deps
  const id = shapes.idOf(frame)
  const shape = id && records.get(id)
  if (shape?.typeName !== 'shape' || shape.type !== 'frame')
    throw new Problem('not_found', `no frame has the id ${quote(frame)}.`, 'frame')
  if (instruction && !agent)
    throw new Problem('bad_input', 'missing. Say which agent follows the instruction.', 'agent')
  return deps.idempotency.once(caller, () => {
    const row = {
      note: note || null,
      instruction: instruction || null,
      agent: instruction ? agents.address(agents.unlessMisspelt(agents.meant(agent!))) : null,
    }
    const member = authorityOf(caller.actor)
    if (row.agent) deps.directors.refuseUnlessDirector(member, row.agent)
    areas.set(
      {
        ...row,
        shape: shape.id,
        author: caller.actor.name,
        link: caller.actor.guest?.link ?? null,
        member: member ?? null,
      },
      shapes.childIds(shape.id),
    )
    const link = { id: shapes.nameOf(shape.id), record: shape.id }
    const what = instruction
      ? `made ${link.id} a zone for ${row.agent}`
      : note
        ? `gave ${link.id} a note`
        : `made ${link.id} a plain frame`
    timeline.record(caller.actor, 'control', what, { shapes: [link] })
    return { areas: listAreas(deps).areas }
  })
}
