import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import * as access from './access.ts'
import { createBoard, deleteBoard, duplicateBoard, getBoard, listBoards, renameBoard } from './boards.ts'
import { ask, type Call } from './call.ts'
import { draw, exec } from './draw.ts'
import { exportBoard } from './export.ts'
import { help } from './help.ts'
import { importFile } from './import.ts'

export type Handler<Name extends OperationName> = (
  call: Call,
  input: Input<Name>,
) => Output<Name> | Promise<Output<Name>>

/** A handler for each contract. */
export const HANDLERS: { [Name in OperationName]: Handler<Name> } = {
  listBoards,
  createBoard,
  getBoard,
  renameBoard,
  duplicateBoard,
  deleteBoard,
  draw,
  scene: (call, input) => ask(call, 'scene', input),
  shapes: (call, input) => ask(call, 'shapes', input),
  changes: (call, input) => ask(call, 'changes', input),
  look: (call, input) => exportBoard(call, { ...input, format: 'png' }),
  export: exportBoard,
  import: importFile,
  exec,
  help,
  ...access,
}
