import { type Repeatable, withKey } from '../retry-calls.ts'
import type { Board } from './board.ts'
import { type BoardOperation, traitsOf } from './operations.ts'

const HARMLESS = new Set<string>([
  'create',
  'fetch',
  'reindex',
  'reviseLink',
  'dismiss',
  'fairyIds',
  'erase',
  'pause',
  'resume',
  'keepUploads',
  'writeRevision',
  'readRevision',
] satisfies (keyof Board)[])

/** The writes that store their key in the same transaction as all that they change. */
const KEYED = new Set<BoardOperation>([
  'draw',
  'exec',
  'import',
  'editCard',
  'undo',
  'takeSnapshot',
  'restoreSnapshot',
  'renameBoard',
  'sendMessage',
  'createAsk',
  'answerAsk',
  'createTask',
  'claimTask',
  'updateTask',
])

export const repeatableOnBoard: Repeatable = (method, args) => {
  if (method !== 'invoke') return HARMLESS.has(method) ? args : undefined
  const operation = args[1] as BoardOperation
  if (KEYED.has(operation)) return withKey(args)
  return traitsOf(operation).isRead || operation === 'flushIndex' ? args : undefined
}
