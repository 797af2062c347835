import {
  type ForwardedOperation,
  type Input,
  isForwarded,
  type OperationName,
  type Output,
} from '../../protocol/operations.ts'
import * as access from './access.ts'
import * as backups from './backups.ts'
import { createBoard, deleteBoard, duplicateBoard, getBoard, listBoards, renameBoard } from './boards.ts'
import * as cards from './cards.ts'
import { invokeOnBoard, type Call } from './call.ts'
import { draw, exec, makeReal, splitWork } from './draw.ts'
import { exportBoard } from './export.ts'
import { exportHtml, previewExport } from './export-html.ts'
import { help } from './help.ts'
import { importFile } from './import.ts'
import { LIBRARY_HANDLERS } from './library.ts'
import * as steering from './steering.ts'

type Handler<Name extends OperationName> = (
  call: Call,
  input: Input<Name>,
) => Output<Name> | Promise<Output<Name>>

/** A handler for each contract that does not go straight to its board. */
const HANDLERS: { [Name in Exclude<OperationName, ForwardedOperation>]: Handler<Name> } = {
  listBoards,
  createBoard,
  getBoard,
  renameBoard,
  duplicateBoard,
  deleteBoard,
  draw,
  look: (call, input) => exportBoard(call, { ...input, format: 'png' }),
  export: (call, input) => (input.format === 'html' ? exportHtml(call, input) : exportBoard(call, input)),
  previewExport,
  import: importFile,
  exec,
  help,
  ...access,
  ...steering,
  ...cards,
  ...LIBRARY_HANDLERS,
  ...backups,
  createFairy: (call, input) => invokeOnBoard(call, 'createFairy', { ...input, origin: call.origin }),
  makeReal,
  runFlow: (call, input) => invokeOnBoard(call, 'runFlow', { ...input, origin: call.origin }),
  generateImage: async (call, input) => (await import('./image.ts')).generateImage(call, input),
  splitWork,
}

export async function handle<Name extends OperationName>(
  call: Call,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const operation: OperationName = name
  const output = isForwarded(operation)
    ? invokeOnBoard(call, operation, input as never)
    : HANDLERS[operation](call, input as never)
  return (await output) as Output<Name>
}
