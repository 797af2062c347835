import { type Contract, isWrite } from '../../protocol/contract.ts'
import {
  type ForwardedOperation,
  type Input,
  isOperationName,
  type OperationName,
  OPERATIONS,
  type Output,
} from '../../protocol/operations.ts'
import type { Caller } from '../idempotency-store.ts'
import * as areas from './areas/operations.ts'
import { editCard } from './cards/edit-card.ts'
import * as cards from './cards/operations.ts'
import * as context from './context/operations.ts'
import * as fairies from './fairies/operations.ts'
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
import * as flows from './flows/operations.ts'
import { allowImage } from './operations/images.ts'
import * as library from './library/operations.ts'
import * as tours from './library/tour-operations.ts'

type Handlers = Record<string, (parts: Parts, input: never, caller: Caller) => unknown> & {
  [Name in ForwardedOperation]: (
    parts: Parts,
    input: Input<Name>,
    caller: Caller,
  ) => Output<Name> | Promise<Output<Name>>
}

/** What a board does for the worker and the workspace. It must have a handler for each contract that `runsOn` the board. */
export const BOARD_OPERATIONS = {
  ...{ summary, rename, destroy, original },
  ...{ draw, exec, importDrawing, makeReal, allowImage, editCard },
  ...{ scene, shapes, changes, picture, view, file, mermaid },
  ...{ undo, receipt, listAuthors },
  ...{ listAgents, resumeAgent, setAgentMode, endAgent, setFence, report, timeline },
  ...{ setWebhook, removeWebhook },
  ...{ askTeam, splitWork, reportFairyProgress },
  ...{ beginSharing, showsUpload },
  ...areas,
  ...asks,
  ...cards,
  ...context,
  ...fairies,
  ...flows,
  ...library,
  ...messages,
  ...snapshots,
  ...tasks,
  ...toolServers,
  ...tours,
  /** From a long poll, which must not start again a session that has just been ended. */
  inboxAgain: messages.inbox,
  /** Does nothing. Its reply still tells an agent of a stop or of waiting messages. */
  peek: (): object => ({}),
} satisfies Handlers

type Operations = typeof BOARD_OPERATIONS

export type BoardOperation = keyof Operations
export type BoardInput<Name extends BoardOperation> =
  Parameters<Operations[Name]> extends [Parts, infer Given, ...unknown[]] ? Given : object
export type BoardOutput<Name extends BoardOperation> = Awaited<ReturnType<Operations[Name]>>

type Traits = Pick<Contract, 'serial' | 'passive'> & { isRead?: boolean }

/** What a contract would say, for the operations that only the server itself calls. */
const INTERNAL: Record<Exclude<BoardOperation, OperationName>, Traits> = {
  summary: { serial: true, passive: true, isRead: true },
  view: { serial: true, passive: true, isRead: true },
  file: { serial: true, passive: true, isRead: true },
  picture: { serial: true, isRead: true },
  mermaid: { serial: true, isRead: true },
  destroy: { serial: true, passive: true },
  original: { serial: true, passive: true },
  rename: { serial: true },
  importDrawing: { serial: true },
  allowImage: { serial: true },
  card: { passive: true, isRead: true },
  reportFairyProgress: { passive: true },
  flushIndex: { passive: true },
  allowFiling: { passive: true },
  inboxAgain: { passive: true },
  showsUpload: { isRead: true },
  peek: { isRead: true },
  announceRelations: {},
  askToRefresh: {},
  beginSharing: {},
  collectAsk: {},
  findForLibrary: {},
  queueImport: {},
}

export function traitsOf(operation: BoardOperation): Traits {
  if (!isOperationName(operation)) return INTERNAL[operation]
  const contract = OPERATIONS[operation]
  return { serial: contract.serial, passive: contract.passive, isRead: !isWrite(contract) }
}
