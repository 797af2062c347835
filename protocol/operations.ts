import type { z } from 'zod'
import * as access from './operations/access.ts'
import * as boards from './operations/boards.ts'
import { draw } from './operations/draw.ts'
import { exec } from './operations/exec.ts'
import { exportBoard, look } from './operations/export.ts'
import { help } from './operations/help.ts'
import { importFile } from './operations/import.ts'
import { changes, scene, shapes } from './operations/read.ts'

/** Every operation, by the name that `call`, OpenAPI and the typed client know it by. */
export const OPERATIONS = {
  listBoards: boards.listBoards,
  createBoard: boards.createBoard,
  getBoard: boards.getBoard,
  renameBoard: boards.renameBoard,
  duplicateBoard: boards.duplicateBoard,
  deleteBoard: boards.deleteBoard,
  draw,
  scene,
  shapes,
  changes,
  look,
  export: exportBoard,
  import: importFile,
  exec,
  help,
  createLink: access.createLink,
  listLinks: access.listLinks,
  revokeLink: access.revokeLink,
  createToken: access.createToken,
  listTokens: access.listTokens,
  revokeToken: access.revokeToken,
}

export type OperationName = keyof typeof OPERATIONS
export type Input<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['input']>
export type Output<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['output']>

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[]

/** Those that an agent may be able to call. */
export const AGENT_OPERATIONS = OPERATION_NAMES.filter((name) => !OPERATIONS[name].personOnly)

export const isOperationName = (name: string): name is OperationName => Object.hasOwn(OPERATIONS, name)
