import type { z } from 'zod'
import type { Contract } from './contract.ts'
import { accessContracts } from './operations/access.ts'
import { areaContracts } from './operations/areas.ts'
import { backupContracts } from './operations/backups.ts'
import { boardContracts } from './operations/boards.ts'
import { cardContracts } from './operations/cards.ts'
import { commandContracts } from './operations/commands.ts'
import { commentContracts } from './operations/comments.ts'
import { contextContracts } from './operations/context.ts'
import { drawContracts } from './operations/draw.ts'
import { execContracts } from './operations/exec.ts'
import { exportContracts } from './operations/export.ts'
import { fairyContracts } from './operations/fairies.ts'
import { flowContracts } from './operations/flows.ts'
import { helpContracts } from './operations/help.ts'
import { historyContracts } from './operations/history.ts'
import { importContracts } from './operations/import.ts'
import { jobContracts } from './operations/jobs.ts'
import { libraryContracts } from './operations/library.ts'
import { makeRealContracts } from './operations/make-real.ts'
import { memberContracts } from './operations/members.ts'
import { readContracts } from './operations/read.ts'
import { relationContracts } from './operations/relations.ts'
import { sourceContracts } from './operations/sources.ts'
import { agentContracts } from './operations/steering/agents.ts'
import { askContracts } from './operations/steering/asks.ts'
import { messageContracts } from './operations/steering/messages.ts'
import { taskContracts } from './operations/steering/tasks.ts'
import { teamContracts } from './operations/teams.ts'
import { toolServerContracts } from './operations/tool-servers.ts'
import { tourContracts } from './operations/tours.ts'

/** Every contract, under the headings of the REST reference. Their examples can be run in this order. */
export const SECTIONS = {
  Boards: boardContracts,
  'Drawing and reading': {
    ...drawContracts,
    ...execContracts,
    ...readContracts,
    ...exportContracts,
    ...importContracts,
    ...helpContracts,
  },
  'Messages and asks': { ...messageContracts, ...askContracts, ...commandContracts },
  Comments: commentContracts,
  'Tasks and teams': { ...taskContracts, ...teamContracts },
  'Pins and pointers': contextContracts,
  History: historyContracts,
  Cards: cardContracts,
  'Make Real, zones and flows': { ...makeRealContracts, ...areaContracts, ...flowContracts },
  Fairies: { ...fairyContracts, ...toolServerContracts },
  'Watching and controlling agents': agentContracts,
  'Folders and search': libraryContracts,
  'Relations and review': relationContracts,
  'Links to source': sourceContracts,
  Tours: tourContracts,
  Backups: { ...backupContracts, ...jobContracts },
  'Share links and tokens': accessContracts,
  Members: memberContracts,
}

/** The intersection of a union's members. */
type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never

/** Every operation, by the name that `call`, OpenAPI and the typed client know it by. */
export const OPERATIONS = Object.assign({}, ...Object.values(SECTIONS)) as Merged<
  (typeof SECTIONS)[keyof typeof SECTIONS]
>

export type OperationName = keyof typeof OPERATIONS
export type Input<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['input']>
export type Output<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]['output']>

/** Those whose contract `runsOn` a host. */
export type OperationOn<Host> = {
  [Name in OperationName]: Host extends (typeof OPERATIONS)[Name]['runsOn'] ? Name : never
}[OperationName]

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[]

/** Those that an agent may be able to call. */
export const AGENT_OPERATIONS = OPERATION_NAMES.filter((name) => !OPERATIONS[name].personOnly)

export const runsOn = <Host extends Contract['runsOn']>(
  host: Host,
  name: OperationName,
): name is OperationOn<Host> => OPERATIONS[name].runsOn === host

export const isOperationName = (name: string): name is OperationName => Object.hasOwn(OPERATIONS, name)
