import type { Actor } from '../../../../protocol/actor.ts'
import { idsOf, namesOf } from '../../../../protocol/lists.ts'
import { findMentions } from '../../../../protocol/mentions.ts'
import type { CommentsDeps } from './deps.ts'
import type { Person } from './mentions.ts'

/** Whom a comment's text mentions. */
export interface Audience {
  people: Person[]
  agents: string[]
  /** What follows an `@` and is nobody's name. */
  unknown: string[]
}

/** The members who may open the board, and its guests. Local mode has no members, and there it is those whom the board has seen. */
export async function peopleFor(
  { mentions, workspace, info }: CommentsDeps,
  actor: Actor,
): Promise<Person[]> {
  // A board goes on working while the workspace is down.
  const members = actor.grant ? await workspace.access.peopleOn(info.summary().id).catch(() => []) : []
  const seen = new Map(mentions.seen().map((person) => [person.id, person]))
  if (members.length === 0) return [...seen.values()]
  const ids = new Set(idsOf(members))
  return [
    // A guest is not told who else is in the team.
    ...members.filter(({ id }) => !actor.guest || seen.has(id)),
    ...[...seen.values()].filter(({ id, linkAt }) => linkAt && !ids.has(id)),
  ]
}

export function audienceOf({ agents }: CommentsDeps, text: string, people: Person[]): Audience {
  const present = namesOf(agents.present())
  const found = findMentions(text, [...namesOf(people), ...present])
  const named = new Set(found.map(({ name }) => name?.toLowerCase()))
  return {
    people: people.filter(({ name }) => named.has(name.toLowerCase())),
    agents: present.filter((name) => named.has(name.toLowerCase())),
    unknown: [...new Set(found.flatMap(({ from, to, name }) => (name ? [] : text.slice(from, to))))],
  }
}

/** Like `audienceOf`, among all whom this actor can mention. */
export const audienceFor = async (deps: CommentsDeps, actor: Actor, text: string): Promise<Audience> =>
  audienceOf(deps, text, text.includes('@') ? await peopleFor(deps, actor) : [])
