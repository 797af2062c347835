import type { Core } from '../../core/core.ts'
import type { LibraryDeps } from '../library/deps.ts'
import { CommentQueue } from './comment-queue.ts'
import type { CommentsDeps } from './deps.ts'
import { eraseDeleted } from './erase.ts'
import { commentsForSearch } from './for-search.ts'
import { Mentions } from './mentions.ts'
import { postAnswer } from './post.ts'
import { Threads } from './threads.ts'
import { waitingOn } from './waiting.ts'

/** Short, so that Home no longer lists what a person has just read or answered when they go back to it. */
const REPORT_DELAY = 200

export function installComments(core: Core, library: LibraryDeps): CommentsDeps {
  const { sql, announce, hooks, scheduler } = core
  const deps: CommentsDeps = {
    ...core,
    ...library,
    threads: new Threads(sql, announce),
    mentions: new Mentions(sql, announce),
    commentQueue: new CommentQueue(core.idempotency),
  }

  library.steeringHooks.onAnswer.push((...answer) => postAnswer(deps, ...answer))
  const reportSoon = (): void => library.indexer.flushSoon(REPORT_DELAY)
  library.indexer.additions.push(
    () => ({ news: { waiting: waitingOn(deps) } }),
    (isReset) => commentsForSearch(deps, isReset, reportSoon),
  )
  hooks.onAnnounce.push((topic) => (topic === 'comments' || topic === 'asks') && reportSoon())
  scheduler.define('deletedComments', async () => eraseDeleted(deps))
  return deps
}
