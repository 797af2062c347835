import { LIMITS } from '../../../../protocol/limits.ts'
import { quote } from '../../../../protocol/wording.ts'
import { holdersOf } from '../../core/sync/attentions.ts'
import { SETTLING } from './areas.ts'
import type { AreasDeps } from './deps.ts'

/** Makes a job of what has come to rest in each zone. Returns the delay until its next run, or undefined if it needs none. */
export function makeZoneJobs(deps: AreasDeps): number | undefined {
  const { areas, records, shapes, sockets, agents, messages, queue, timeline } = deps
  const held = holdersOf(sockets.attending())
  const zones = new Map(areas.all().map((area) => [area.shape, area]))
  // A shape that is still being dragged or typed in waits.
  const resting = areas.due().filter(({ shape }) => !held.has(shape))
  for (const [id, due] of Map.groupBy(resting, ({ zone }) => zone)) {
    const { instruction, agent, author, link: authorsLink, member } = zones.get(id) ?? {}
    const { entered = [], dropped = [] } = Object.groupBy(due, ({ shape, byAgent }) => {
      const record = records.get(shape)
      const isInside = record?.typeName === 'shape' && record.parentId === id
      return instruction &&
        deps.directors.mayDirect(member, agent!) &&
        isInside &&
        !(byAgent && areas.isPaused)
        ? 'entered'
        : 'dropped'
    })
    for (const entry of dropped) areas.settle(entry, false)
    const job = entered.slice(0, LIMITS.linkedShapes)
    if (job.length === 0 || queue.open(agent!).length >= LIMITS.queuedMessages) continue

    const links = job.map(({ shape }) => ({ id: shapes.nameOf(shape), record: shape }))
    const zone = quote(shapes.nameOf(id))
    const link = job.find((entry) => entry.link)?.link ?? authorsLink
    messages.notify(agents.address(agent!), {
      kind: 'zoneJob',
      text: `Zone ${zone}: these shapes have entered it. The instruction that ${quote(author!)} gave it: ${instruction}`,
      words: instruction!,
      shapes: links,
      guest: link ? { link } : undefined,
      member: member ?? undefined,
    })
    timeline.record({ name: 'Drawroom' }, 'message', `gave ${agent} a job from the zone ${zone}`, {
      shapes: links,
    })
    for (const entry of job) areas.settle(entry, true)
    areas.countJob(job.every(({ byAgent }) => byAgent))
  }
  return areas.isWaiting ? 2 * SETTLING : undefined
}
