import type { z } from 'zod'
import * as access from './operations/access.ts'
import * as agents from './operations/agents.ts'
import * as asks from './operations/asks.ts'
import * as messages from './operations/messages.ts'
import * as tasks from './operations/tasks.ts'
import * as boards from './operations/boards.ts'
import * as cards from './operations/cards.ts'
import * as context from './operations/context.ts'
import { draw } from './operations/draw.ts'
import { exec } from './operations/exec.ts'
import { exportBoard, look, previewExport } from './operations/export.ts'
import * as fairies from './operations/fairies.ts'
import { help } from './operations/help.ts'
import * as history from './operations/history.ts'
import { importFile } from './operations/import.ts'
import { listAreas, makeReal, setArea } from './operations/jobs.ts'
import { changes, scene, shapes } from './operations/read.ts'
import { askTeam, splitWork } from './operations/teams.ts'
import { addToolServer, listToolServers, removeToolServer } from './operations/tool-servers.ts'
import * as flows from './operations/flows.ts'
import * as library from './operations/library.ts'
import * as relations from './operations/relations.ts'
import * as tours from './operations/tours.ts'
import * as backups from './operations/backups.ts'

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
  previewExport,
  import: importFile,
  exec,
  help,
  getCard: cards.getCard,
  downloadCard: cards.downloadCard,
  prepareCard: cards.prepareCard,
  unfurl: cards.unfurl,
  editCard: cards.editCard,
  getCardState: cards.getCardState,
  commentOnCard: cards.commentOnCard,
  submitCard: cards.submitCard,
  requestImport: cards.requestImport,
  allowCard: cards.allowCard,
  actAsCard: cards.actAsCard,
  captureCard: cards.captureCard,
  sendMessage: messages.sendMessage,
  listMessages: messages.listMessages,
  inbox: messages.inbox,
  listAgents: agents.listAgents,
  resumeAgent: agents.resumeAgent,
  setAgentMode: agents.setAgentMode,
  endAgent: agents.endAgent,
  setFence: agents.setFence,
  setWebhook: agents.setWebhook,
  removeWebhook: agents.removeWebhook,
  timeline: agents.timeline,
  report: agents.report,
  createFairy: fairies.createFairy,
  listFairies: fairies.listFairies,
  updateFairy: fairies.updateFairy,
  removeFairy: fairies.removeFairy,
  restoreFairy: fairies.restoreFairy,
  fairyChat: fairies.fairyChat,
  setBudget: fairies.setBudget,
  addToolServer,
  listToolServers,
  removeToolServer,
  makeReal,
  setArea,
  listAreas,
  runFlow: flows.runFlow,
  listFlows: flows.listFlows,
  getFlow: flows.getFlow,
  stopFlow: flows.stopFlow,
  generateImage: flows.generateImage,
  listTasks: tasks.listTasks,
  createTask: tasks.createTask,
  claimTask: tasks.claimTask,
  updateTask: tasks.updateTask,
  deleteTask: tasks.deleteTask,
  askTeam,
  splitWork,
  createAsk: asks.createAsk,
  getAsk: asks.getAsk,
  listAsks: asks.listAsks,
  answerAsk: asks.answerAsk,
  withdrawAsk: asks.withdrawAsk,
  undo: history.undo,
  receipt: history.receipt,
  listAuthors: history.listAuthors,
  takeSnapshot: history.takeSnapshot,
  listSnapshots: history.listSnapshots,
  compareSnapshot: history.compareSnapshot,
  restoreSnapshot: history.restoreSnapshot,
  deleteSnapshot: history.deleteSnapshot,
  pin: context.pin,
  listPins: context.listPins,
  unpin: context.unpin,
  point: context.point,
  listPointers: context.listPointers,
  browse: library.browse,
  describeBoard: library.describeBoard,
  thumbnail: library.thumbnail,
  fileBoard: library.fileBoard,
  createFolder: library.createFolder,
  updateFolder: library.updateFolder,
  deleteFolder: library.deleteFolder,
  restoreFolder: library.restoreFolder,
  search: library.search,
  brief: library.brief,
  listRelations: relations.listRelations,
  relate: relations.relate,
  unrelate: relations.unrelate,
  listKinds: relations.listKinds,
  setKind: relations.setKind,
  removeKind: relations.removeKind,
  graph: relations.graph,
  trace: relations.trace,
  listReviews: relations.listReviews,
  review: relations.review,
  listTours: tours.listTours,
  setTour: tours.setTour,
  removeTour: tours.removeTour,
  present: tours.present,
  getPresentation: tours.getPresentation,
  createBackup: backups.createBackup,
  listBackups: backups.listBackups,
  downloadBackup: backups.downloadBackup,
  uploadBackup: backups.uploadBackup,
  restoreBackup: backups.restoreBackup,
  deleteBackup: backups.deleteBackup,
  scheduleBackups: backups.scheduleBackups,
  createLink: access.createLink,
  listLinks: access.listLinks,
  updateLink: access.updateLink,
  revokeLink: access.revokeLink,
  createToken: access.createToken,
  listTokens: access.listTokens,
  revokeToken: access.revokeToken,
}

export type OperationName = keyof typeof OPERATIONS
export type Input<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['input']>
export type Output<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['output']>

/** Those whose contract `runsOn` the board. */
export type ForwardedOperation = {
  [Name in OperationName]: 'board' extends (typeof OPERATIONS)[Name]['runsOn'] ? Name : never
}[OperationName]

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[]

/** Those that an agent may be able to call. */
export const AGENT_OPERATIONS = OPERATION_NAMES.filter((name) => !OPERATIONS[name].personOnly)

export const isForwarded = (name: OperationName): name is ForwardedOperation =>
  OPERATIONS[name].runsOn === 'board'

export const isOperationName = (name: string): name is OperationName => Object.hasOwn(OPERATIONS, name)
