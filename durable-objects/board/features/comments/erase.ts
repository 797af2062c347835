import type { Actor } from '../../../../protocol/actor.ts'
import { UNDO_MINUTES } from '../../../../protocol/operations/common.ts'
import type { CommentsDeps } from './deps.ts'

/** A deleted comment can be brought back for a while, and is then erased. */

const KEPT = UNDO_MINUTES * 60_000

export function deleteForNow({ threads, scheduler }: CommentsDeps, actor: Actor, comment: number): void {
  threads.delete(comment, actor)
  scheduler.schedule('deletedComments', KEPT)
}

/** Returns the delay until the next is due. */
export function eraseDeleted({ threads, mentions }: CommentsDeps): number | undefined {
  const earliest = threads.erase(Date.now() - KEPT)
  mentions.forgetErased()
  return earliest === null ? undefined : earliest + KEPT - Date.now()
}
