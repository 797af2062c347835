import { type Attention, attentionSchema, HOLD } from '../../../../protocol/attention.ts'
import { type Actor, hasRole } from '../../../../protocol/actor.ts'

/** A tab's attention, as of when it last said. */
export interface TimedAttention extends Attention {
  at: number
}

export interface PersonAttention extends TimedAttention {
  actor: Actor
}

/** Returns undefined if the message is not a sound one. */
export function attentionIn(message: string): Attention | undefined {
  try {
    return attentionSchema.parse(JSON.parse(message))
  } catch {
    return undefined
  }
}

/** Characters of ids in each list that last through hibernation. A drag keeps a board awake, so it holds them all. */
const KEPT_LENGTH = 1500

function kept(ids: string[]): string[] {
  let length = 0
  return ids.filter((id) => (length += new Blob([id]).size + 3) < KEPT_LENGTH)
}

/** Small enough for a socket's attachment. */
export const shortened = (noted: TimedAttention): TimedAttention => ({
  ...noted,
  selected: kept(noted.selected),
  held: kept(noted.held),
})

/** By shape, the name of the person who holds it. */
export const holdersOf = (attending: PersonAttention[]): Map<string, string> =>
  new Map(
    attending
      .filter(({ actor, at }) => hasRole(actor, 'editor') && Date.now() - at < HOLD)
      .flatMap(({ actor, held }) => held.map((id) => [id, actor.name] as const)),
  )
