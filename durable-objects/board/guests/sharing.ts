import type { Parts } from '../parts.ts'

/** A board's part in making and changing its share links. */

/** Gives the time of a new link, by the board's own clock. Nothing from before it is left where its guests could read it. */
export async function beginSharing({ journal, indexer }: Parts): Promise<{ at: number }> {
  const at = Date.now()
  journal.endGestures()
  await indexer.flush()
  return { at }
}

/** Brings a link's tabs, and what its guests have asked of agents, in line with its new terms. */
export function reviseLink(
  { sockets, messages, areas, scheduler }: Parts,
  link: string,
  mayDirectAgents: boolean,
): void {
  sockets.rejoin(link)
  scheduler.schedule(mayDirectAgents ? 'fairies' : 'flows', 0)
  if (mayDirectAgents) return
  messages.withdraw(link)
  areas.withdraw(link)
}

/** Whether an upload is a part of the board as it is now. */
export const showsUpload = ({ records }: Parts, { id }: { id: string }): { isShown: boolean } => ({
  isShown: records.refersTo(id),
})
