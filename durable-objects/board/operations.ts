import { isWrite } from '../../protocol/contract.ts'
import { isOperationName, OPERATIONS } from '../../protocol/operations.ts'
import type { Caller } from '../idempotency-store.ts'
import * as areas from './areas/operations.ts'
import { editCard } from './cards/edit-card.ts'
import * as cards from './cards/operations.ts'
import * as context from './context/operations.ts'
import {
  createFairy,
  fairyChat,
  listFairies,
  removeFairy,
  restoreFairy,
  setBudget,
  updateFairy,
} from './fairies/operations.ts'
import { reportFairyProgress } from './fairies/progress-report.ts'
import { beginSharing, showsUpload } from './guests/sharing.ts'
import { listAuthors } from './history/authors.ts'
import { receipt } from './history/receipts.ts'
import * as snapshots from './history/snapshot-operations.ts'
import { undo } from './history/undo.ts'
import { exec, importDrawing } from './operations/apply.ts'
import * as asks from './operations/asks.ts'
import { changes } from './operations/changes.ts'
import {
  endAgent,
  listAgents,
  removeWebhook,
  report,
  resumeAgent,
  setAgentMode,
  setFence,
  setWebhook,
  timeline,
} from './operations/control.ts'
import { draw } from './operations/draw.ts'
import { original } from './operations/duplicate.ts'
import { makeReal } from './operations/make-real.ts'
import { destroy, rename, summary } from './operations/manage.ts'
import * as messages from './operations/messages.ts'
import { file, mermaid, picture, scene, shapes } from './operations/read.ts'
import * as tasks from './operations/tasks.ts'
import { view } from './operations/view.ts'
import type { Parts } from './parts.ts'
import { askTeam, splitWork } from './teams/operations.ts'
import * as toolServers from './fairies/server-operations.ts'
import { getFlow, listFlows, runFlow, stopFlow } from './flows/operations.ts'
import { allowImage } from './operations/images.ts'
import * as library from './library/operations.ts'
import { getPresentation, listTours, present, removeTour, setTour } from './library/tour-operations.ts'

type Table = Record<string, (parts: Parts, input: never, caller: Caller) => unknown>

/** These read or write the drawing, and take turns. */
const IN_TURN = {
  summary,
  rename,
  destroy,
  original,
  draw,
  scene,
  shapes,
  changes,
  picture,
  view,
  file,
  mermaid,
  importDrawing,
  exec,
  editCard,
  makeReal,
  splitWork,
  runFlow,
  allowImage,
  listTours,
  setTour,
  undo,
  ...snapshots,
} satisfies Table

/** These do not, so that a stop never waits behind the work that it is to stop. */
export const AT_ONCE = {
  ...messages,
  ...tasks,
  ...asks,
  ...context,
  ...cards,
  ...areas,
  ...{
    createFairy,
    listFairies,
    updateFairy,
    removeFairy,
    restoreFairy,
    fairyChat,
    setBudget,
    reportFairyProgress,
  },
  ...toolServers,
  ...library,
  ...{ removeTour, present, getPresentation },
  ...{ listFlows, getFlow, stopFlow },
  ...{ beginSharing, showsUpload },
  askTeam,
  receipt,
  listAuthors,
  listAgents,
  resumeAgent,
  setAgentMode,
  endAgent,
  setFence,
  setWebhook,
  removeWebhook,
  timeline,
  report,
  /** From a long poll, which must not start again a session that has just been ended. */
  inboxAgain: messages.inbox,
  /** For its steering alone. */
  peek: (): object => ({}),
} satisfies Table

/** What a board does for the worker and the workspace. */
export const BOARD_OPERATIONS = { ...IN_TURN, ...AT_ONCE }

type Operations = typeof BOARD_OPERATIONS

export type BoardOperation = keyof Operations
export type BoardInput<Name extends BoardOperation> =
  Parameters<Operations[Name]> extends [Parts, infer Input, ...unknown[]] ? Input : object
export type BoardOutput<Name extends BoardOperation> = Awaited<ReturnType<Operations[Name]>>

/** Those that have no contract, and change nothing. */
const INNER_READS = new Set<BoardOperation>([
  'summary',
  'picture',
  'view',
  'file',
  'mermaid',
  'card',
  'showsUpload',
  'peek',
])

export const isRead = (operation: BoardOperation): boolean =>
  isOperationName(operation) ? !isWrite(OPERATIONS[operation]) : INNER_READS.has(operation)

/** A script that only copies or watches a board is not shown as an agent on it. */
export const UNSEEN = new Set<BoardOperation>([
  'summary',
  'original',
  'destroy',
  'shapes',
  'changes',
  'file',
  'view',
  'card',
  'listAreas',
  'reportFairyProgress',
  'fairyChat',
  'listFairies',
  'listFlows',
  'getFlow',
  'listTours',
  'getPresentation',
  'flushIndex',
  'allowFiling',
  'listToolServers',
  'getCardState',
  'listAuthors',
  'listPointers',
  'inboxAgain',
  'listAgents',
  'listMessages',
  'timeline',
])
