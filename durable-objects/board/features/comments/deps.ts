import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { CommentQueue } from './comment-queue.ts'
import type { Mentions } from './mentions.ts'
import type { Threads } from './threads.ts'

/** Threads on shapes, lines and points. One that mentions an agent reaches it as a message. */
export interface CommentsDeps extends SteeringDeps, Pick<Core, 'texts' | 'info' | 'workspace' | 'scheduler'> {
  threads: Threads
  mentions: Mentions
  commentQueue: CommentQueue
}
