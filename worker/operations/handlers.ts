import type { BoardInput, BoardOperation, BoardOutput } from '../../durable-objects/board/operations.ts'
import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import * as access from './access.ts'
import * as backups from './backups.ts'
import { createBoard, deleteBoard, duplicateBoard, getBoard, listBoards, renameBoard } from './boards.ts'
import * as cards from './cards.ts'
import { ask, type Call } from './call.ts'
import { draw, exec, makeReal, splitWork } from './draw.ts'
import { exportBoard } from './export.ts'
import { exportHtml, previewExport } from './export-html.ts'
import { help } from './help.ts'
import { importFile } from './import.ts'
import { LIBRARY_HANDLERS } from './library.ts'
import * as steering from './steering.ts'

export type Handler<Name extends OperationName> = (
  call: Call,
  input: Input<Name>,
) => Output<Name> | Promise<Output<Name>>

const onItsBoard =
  <Name extends BoardOperation>(name: Name) =>
  (call: Call, input: BoardInput<Name>): Promise<BoardOutput<Name>> =>
    ask(call, name, input)

/** A handler for each contract. */
export const HANDLERS: { [Name in OperationName]: Handler<Name> } = {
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
  listTours: onItsBoard('listTours'),
  setTour: onItsBoard('setTour'),
  removeTour: onItsBoard('removeTour'),
  present: onItsBoard('present'),
  getPresentation: onItsBoard('getPresentation'),
  editCard: onItsBoard('editCard'),
  getCardState: onItsBoard('getCardState'),
  commentOnCard: onItsBoard('commentOnCard'),
  submitCard: onItsBoard('submitCard'),
  allowCard: onItsBoard('allowCard'),
  actAsCard: onItsBoard('actAsCard'),
  captureCard: onItsBoard('captureCard'),
  shapes: onItsBoard('shapes'),
  changes: onItsBoard('changes'),
  undo: onItsBoard('undo'),
  receipt: onItsBoard('receipt'),
  listAuthors: onItsBoard('listAuthors'),
  takeSnapshot: onItsBoard('takeSnapshot'),
  listSnapshots: onItsBoard('listSnapshots'),
  compareSnapshot: onItsBoard('compareSnapshot'),
  restoreSnapshot: onItsBoard('restoreSnapshot'),
  deleteSnapshot: onItsBoard('deleteSnapshot'),
  pin: onItsBoard('pin'),
  listPins: onItsBoard('listPins'),
  unpin: onItsBoard('unpin'),
  point: onItsBoard('point'),
  listPointers: onItsBoard('listPointers'),
  sendMessage: onItsBoard('sendMessage'),
  listMessages: onItsBoard('listMessages'),
  listAgents: onItsBoard('listAgents'),
  resumeAgent: onItsBoard('resumeAgent'),
  setAgentMode: onItsBoard('setAgentMode'),
  endAgent: onItsBoard('endAgent'),
  setFence: onItsBoard('setFence'),
  setWebhook: onItsBoard('setWebhook'),
  removeWebhook: onItsBoard('removeWebhook'),
  timeline: onItsBoard('timeline'),
  report: onItsBoard('report'),
  createFairy: (call, input) => ask(call, 'createFairy', { ...input, origin: call.origin }),
  listFairies: onItsBoard('listFairies'),
  updateFairy: onItsBoard('updateFairy'),
  removeFairy: onItsBoard('removeFairy'),
  restoreFairy: onItsBoard('restoreFairy'),
  fairyChat: onItsBoard('fairyChat'),
  setBudget: onItsBoard('setBudget'),
  addToolServer: onItsBoard('addToolServer'),
  listToolServers: onItsBoard('listToolServers'),
  removeToolServer: onItsBoard('removeToolServer'),
  makeReal,
  setArea: onItsBoard('setArea'),
  listAreas: onItsBoard('listAreas'),
  runFlow: (call, input) => ask(call, 'runFlow', { ...input, origin: call.origin }),
  listFlows: onItsBoard('listFlows'),
  getFlow: onItsBoard('getFlow'),
  stopFlow: onItsBoard('stopFlow'),
  generateImage: async (call, input) => (await import('./image.ts')).generateImage(call, input),
  listTasks: onItsBoard('listTasks'),
  createTask: onItsBoard('createTask'),
  claimTask: onItsBoard('claimTask'),
  updateTask: onItsBoard('updateTask'),
  deleteTask: onItsBoard('deleteTask'),
  askTeam: onItsBoard('askTeam'),
  splitWork,
  listAsks: onItsBoard('listAsks'),
  answerAsk: onItsBoard('answerAsk'),
  withdrawAsk: onItsBoard('withdrawAsk'),
}
