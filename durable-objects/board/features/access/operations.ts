import type { Core } from '../../core/core.ts'
import { internal } from '../../core/handler.ts'
import type { LibraryDeps } from '../library/deps.ts'

/** A board's part in making and changing its share links. */

type AccessDeps = Pick<Core, 'journal' | 'records'> & Pick<LibraryDeps, 'indexer'>

/** Returns the time of a new link, by the board's own clock. Nothing from before it is left where its guests could read it. */
export const beginSharing = internal(
  {},
  async ({ journal, indexer }: AccessDeps): Promise<{ at: number }> => {
    const at = Date.now()
    journal.endGestures()
    await indexer.flush()
    return { at }
  },
)

/** Whether an upload is a part of the board as it is now. */
export const showsUpload = internal(
  { isRead: true },
  ({ records }: AccessDeps, { id }: { id: string }): { isShown: boolean } => ({
    isShown: records.refersTo(id),
  }),
)
