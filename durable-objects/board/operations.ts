import { isWrite } from '../../protocol/contract.ts'
import {
  isOperationName,
  OPERATIONS,
  type Input,
  type OperationOn,
  type Output,
} from '../../protocol/operations.ts'
import type { Caller } from '../idempotency-store.ts'
import type { BoardDeps } from './assemble.ts'
import type { Traits } from './core/handler.ts'
import { exec, importDrawing } from './drawing/apply.ts'
import { draw } from './drawing/draw.ts'
import type { DrawServices } from './drawing/services.ts'
import { view } from './drawing/view.ts'
import { original, readOriginal } from './features/boards/read-original.ts'
import { reportFairyProgress } from './features/fairies/progress-report.ts'
import { checkMayDraw, generateImage } from './features/flows/image-operations.ts'
import { undo } from './features/history/undo.ts'
import { receipt } from './features/history/receipts.ts'
import { listAuthors } from './features/history/authors.ts'
import { editCard } from './features/cards/edit-card.ts'
import { changes } from './drawing/changes.ts'
import * as exporting from './drawing/export.ts'
import * as read from './drawing/read.ts'
import * as access from './features/access/operations.ts'
import * as areas from './features/areas/operations.ts'
import * as boards from './features/boards/operations.ts'
import * as cards from './features/cards/operations.ts'
import * as comments from './features/comments/operations.ts'
import * as context from './features/context/operations.ts'
import * as fairies from './features/fairies/operations.ts'
import * as toolServers from './features/fairies/tool-server-operations.ts'
import * as flows from './features/flows/operations.ts'
import * as snapshots from './features/history/snapshot-operations.ts'
import * as library from './features/library/operations.ts'
import * as makeReal from './features/make-real/operations.ts'
import { setPolicy } from './features/policy/operations.ts'
import * as sources from './features/sources/operations.ts'
import * as agents from './features/steering/agent-operations.ts'
import * as asks from './features/steering/ask-operations.ts'
import * as messages from './features/steering/message-operations.ts'
import * as tasks from './features/steering/task-operations.ts'
import * as teams from './features/teams/operations.ts'
import * as tours from './features/tours/operations.ts'

export type AnyHandler<Given = never, Reply = unknown> = (
  deps: BoardDeps,
  input: Given,
  caller: Caller,
  services: DrawServices,
) => Reply | Promise<Reply>

/** Every handler on a board, by name. Each contract that `runsOn` the board must have one. */
export const BOARD_OPERATIONS = {
  ...{ draw, exec, import: importDrawing, changes, view, ...read, ...exporting },
  ...access,
  ...areas,
  ...{ ...boards, original, readOriginal },
  ...{ ...cards, editCard },
  ...comments,
  ...context,
  ...{ ...fairies, ...toolServers, reportFairyProgress },
  ...{ ...flows, generateImage, checkMayDraw },
  ...{ ...snapshots, undo, receipt, listAuthors },
  ...library,
  ...makeReal,
  ...{ ...agents, ...asks, ...messages, ...tasks },
  setPolicy,
  ...sources,
  ...teams,
  ...tours,
} satisfies Record<string, AnyHandler> & {
  [Name in OperationOn<'board'>]: AnyHandler<Input<Name>, Output<Name>>
}

type Operations = typeof BOARD_OPERATIONS
export type BoardOperation = keyof Operations
export type BoardInput<Name extends BoardOperation> =
  Parameters<Operations[Name]> extends [unknown, infer Given, ...unknown[]] ? Given : object
export type BoardOutput<Name extends BoardOperation> = Awaited<ReturnType<Operations[Name]>>

/** This fails to compile for a handler that has no contract and is not `internal`. */
export function traitsOf(operation: BoardOperation): Traits {
  if (!isOperationName(operation)) return BOARD_OPERATIONS[operation].traits
  return { ...OPERATIONS[operation], isRead: !isWrite(OPERATIONS[operation]) }
}
