import type { Actor } from '../../../../protocol/actor.ts'
import { fingerprint } from '../../../../protocol/fingerprint.ts'
import { compact, type Metadata, type Section } from '../../../../protocol/metadata.ts'
import type { CardComment } from '../../../../protocol/operations/cards.ts'
import { stampsInUse } from '../sources/stamps-in-use.ts'
import type { MetadataDeps } from './deps.ts'

export const commentKeyOf = (
  shape: string,
  { path, line, side, text, by }: Omit<CardComment, 'message' | 'replies'>,
): string => fingerprint(JSON.stringify([shape, path, line, side, text, by]))

function commentsIn({ cards, records }: MetadataDeps): Section<'comments'> {
  const comments: Section<'comments'> = {}
  for (const shape of cards.commented().filter((id) => records.get(id))) {
    for (const [order, { message: _message, replies, ...comment }] of cards.comments(shape, -1).entries())
      comments[commentKeyOf(shape, comment)] = { ...comment, shape, order, ...compact({ replies }) }
  }
  return comments
}

/** All of a board's metadata but its relations, which the workspace has. What is about a removed shape is left out. */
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
    comments: commentsIn(deps),
    sources: Object.fromEntries(stampsInUse(deps).map(({ key, validated }) => [key, validated])),
    pictures: sources.pictures(),
  })
}
