import type { Actor } from '../../../../protocol/actor.ts'
import { compact, type Metadata } from '../../../../protocol/metadata.ts'
import { readThreads } from '../comments/in-file.ts'
import { stampsInUse } from '../sources/stamps-in-use.ts'
import type { MetadataDeps } from './deps.ts'

/** All of a board's metadata but its relations, which the workspace has. Of what is about a removed shape, only threads stay. */
export function readMetadata(deps: MetadataDeps, actor: Actor): Metadata {
  const { records, tours, areas, pins, tasks, sources } = deps
  const standing = (ids: string[]): string[] => ids.filter((id) => records.get(id))
  const shown = {
    tours: Object.fromEntries(
      tours
        .all()
        .map(({ name, stops }) => [
          name,
          stops
            .map(({ shapes, text }) => ({ shapes: standing(shapes), text }))
            .filter(({ shapes }) => shapes.length > 0),
        ]),
    ),
    repository: sources.repository,
  }
  // The rest is the team's own, and a guest may not be shown all of it.
  if (actor.guest) return compact(shown)
  return compact({
    ...shown,
    areaNotes: Object.fromEntries(areas.all().flatMap(({ shape, note }) => (note ? [[shape, note]] : []))),
    pins: Object.fromEntries(
      pins
        .all()
        .map(({ shape, by, byKind, reason }) => [
          shape,
          { by, ...compact({ isAgent: byKind === 'agent', reason }) },
        ]),
    ),
    tasks: Object.fromEntries(
      tasks.all().map(({ id, title, status, by, owner, after, shapes, note, brief }) => [
        id,
        {
          title,
          status,
          by,
          ...compact({ owner, after, shapes: standing(shapes.map(({ record }) => record)), note, brief }),
        },
      ]),
    ),
    threads: readThreads(deps),
    sources: Object.fromEntries(stampsInUse(deps).map(({ key, validated }) => [key, validated])),
    pictures: sources.pictures(),
    policy: compact({ text: deps.policy.text }),
  })
}
