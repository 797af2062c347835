import type { CallToolResult, Tool } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { type Contract, isWrite, takesBoard } from '../../protocol/contract.ts'
import { type JsonSchema, jsonSchemaOf } from '../../protocol/json-schema.ts'
import {
  AGENT_OPERATIONS,
  isOperationName,
  OPERATIONS,
  type OperationName,
} from '../../protocol/operations.ts'
import { parseInput } from '../../protocol/parse.ts'
import { Problem } from '../../protocol/problem.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import type { Site } from '../access/identify.ts'
import { runOperation } from '../run-operation.ts'
import { replyTo } from './replies.ts'

type Arguments = Record<string, unknown>

interface OurTool {
  description: string
  schema: JsonSchema
  isReadOnly: boolean
  run(site: Site, args: Arguments): Promise<CallToolResult>
}

const BOARD: JsonSchema = { type: 'string', description: 'Id or exact title' }
const KEY: JsonSchema = { type: 'string', description: 'Idempotency key' }

const run = async (site: Site, name: OperationName, args: Arguments): Promise<CallToolResult> =>
  replyTo(site, name, args, await runOperation(site, name, args))

const fieldsOf = (name: OperationName, unlisted: string[] = []): JsonSchema['properties'] =>
  Object.fromEntries(
    Object.entries(jsonSchemaOf(OPERATIONS[name].input).properties ?? {}).filter(
      ([field]) => !unlisted.includes(field),
    ),
  )

/** A tool that is one operation. It takes the `unlisted` fields too, but they are left to `help`. */
function toolOf(name: OperationName, unlisted: string[] = []): OurTool {
  const contract: Contract = OPERATIONS[name]
  const { required = [] } = jsonSchemaOf(contract.input)
  const properties = fieldsOf(name, unlisted)
  const board: JsonSchema['properties'] = takesBoard(contract) ? { board: BOARD } : {}
  return {
    description: contract.description,
    schema: {
      type: 'object',
      properties: { ...board, ...properties, ...(isWrite(contract) && { key: KEY }) },
      required: [...Object.keys(board), ...required],
    },
    isReadOnly: !isWrite(contract),
    run: (site, args) => run(site, name, args),
  }
}

const ACTIONS = {
  list: 'listBoards',
  create: 'createBoard',
  rename: 'renameBoard',
  duplicate: 'duplicateBoard',
  delete: 'deleteBoard',
} as const
const boardsInput = z.looseObject({
  action: z.enum(Object.keys(ACTIONS) as [keyof typeof ACTIONS]).optional(),
})

/** So many fit one reply, whatever their titles. */
const BOARDS_PER_REPLY = 20

const boards: OurTool = {
  description:
    'List, create, rename, duplicate or delete boards. By default it lists, or creates if given only a title.',
  schema: {
    type: 'object',
    properties: {
      ...jsonSchemaOf(boardsInput).properties,
      board: BOARD,
      title: { type: 'string' },
      cursor: { type: 'string' },
      key: KEY,
    },
  },
  isReadOnly: false,
  run(site, args) {
    const { action, ...rest } = parseInput({ input: boardsInput }, args).input
    if (!action && rest.board && rest.title)
      throw new Problem('bad_input', 'missing. Say rename or duplicate.', 'action')
    // To create, an agent may well put the title where the other tools take it.
    if (action === 'create' && !rest.title) rest.title = rest.board
    const given = Object.fromEntries(
      Object.entries(rest).filter(([, value]) => value !== '' && value !== null && value !== undefined),
    )
    const name = action
      ? ACTIONS[action]
      : given.board
        ? 'getBoard'
        : given.title
          ? 'createBoard'
          : 'listBoards'
    return run(site, name, name === 'listBoards' ? { limit: BOARDS_PER_REPLY, ...given } : given)
  },
}

const TASK_ACTIONS = {
  list: 'listTasks',
  add: 'createTask',
  claim: 'claimTask',
  update: 'updateTask',
  delete: 'deleteTask',
} as const
const tasksInput = z.looseObject({
  action: z.enum(Object.keys(TASK_ACTIONS) as [keyof typeof TASK_ACTIONS]).optional(),
})

const tasks: OurTool = {
  description:
    "The board's shared tasks. claim starts one, or with no id the next that is ready; update its status when it ends.",
  schema: {
    type: 'object',
    properties: {
      board: BOARD,
      ...jsonSchemaOf(tasksInput).properties,
      ...fieldsOf('updateTask'),
      owner: { type: 'string' },
      key: KEY,
    },
    required: ['board'],
  },
  isReadOnly: false,
  run(site, args) {
    const { action, ...rest } = parseInput({ input: tasksInput }, args).input
    return run(site, TASK_ACTIONS[action ?? (rest.id ? 'update' : rest.title ? 'add' : 'list')], rest)
  },
}

const HISTORY_ACTIONS = {
  receipt: 'receipt',
  undo: 'undo',
  snapshot: 'takeSnapshot',
  snapshots: 'listSnapshots',
  compare: 'compareSnapshot',
  restore: 'restoreSnapshot',
  delete: 'deleteSnapshot',
} as const
const historyInput = z.looseObject({
  action: z.enum(Object.keys(HISTORY_ACTIONS) as [keyof typeof HISTORY_ACTIONS]).optional(),
})

const history: OurTool = {
  description:
    'receipt (default): what an agent read and changed. undo: your change, or all your work by agent. The rest are for named snapshots.',
  schema: {
    type: 'object',
    properties: {
      board: BOARD,
      ...jsonSchemaOf(historyInput).properties,
      ...fieldsOf('undo'),
      name: { type: 'string', description: "A snapshot's" },
      cursor: { type: 'string' },
      key: KEY,
    },
    required: ['board'],
  },
  isReadOnly: false,
  run(site, args) {
    const { action = 'receipt', ...rest } = parseInput({ input: historyInput }, args).input
    const operation = HISTORY_ACTIONS[action]
    const { shape } = OPERATIONS[operation].input
    // The tool has one word for an agent and one for a snapshot, where the routes have two.
    const fieldOf = (field: string): string =>
      field === 'agent' && 'by' in shape ? 'by' : field === 'name' && 'snapshot' in shape ? 'snapshot' : field
    return run(
      site,
      operation,
      Object.fromEntries(Object.entries(rest).map(([field, value]) => [fieldOf(field), value])),
    )
  },
}

const callInput = z.looseObject({ operation: z.string(), input: z.looseObject({}).optional() })

const call: OurTool = {
  description: 'Run any operation by name, such as export or import. help lists them and gives their inputs.',
  schema: {
    type: 'object',
    properties: { operation: { type: 'string' }, board: BOARD, input: { type: 'object' } },
    required: ['operation'],
  },
  isReadOnly: false,
  run(site, args) {
    const { operation, input, ...rest } = parseInput({ input: callInput }, args).input
    if (isOperationName(operation)) return run(site, operation, { ...rest, ...input })
    const choices = `${didYouMean(operation, AGENT_OPERATIONS)} The operations are: ${AGENT_OPERATIONS.join(', ')}.`
    throw new Problem('bad_input', `${quote(operation, 60)} is not an operation.${choices}`, 'operation')
  },
}

export const TOOLS = new Map<string, OurTool>([
  ['boards', boards],
  ...(['scene', 'draw', 'look', 'exec'] as const).map((name) => [name, toolOf(name)] as const),
  ['inbox', toolOf('inbox', ['release', 'renew', 'lease', 'limit'])],
  ['say', toolOf('sendMessage')],
  ['tasks', tasks],
  ['ask', toolOf('createAsk')],
  ['history', history],
  ['help', toolOf('help')],
  ['call', call],
])

/** Only what guides a model. Bounds are left to `help` and the errors, as every definition is paid for in each conversation. */
function lean({ type, description, enum: choices, properties, required, items }: JsonSchema): JsonSchema {
  return {
    type,
    description,
    enum: choices,
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, lean(schema)])),
    required: required?.length ? required : undefined,
    items: items && lean(items),
  }
}

export const TOOL_DEFINITIONS: Tool[] = [...TOOLS].map(([name, { description, schema, isReadOnly }]) => ({
  name,
  description,
  inputSchema: JSON.parse(JSON.stringify(lean(schema))) as Tool['inputSchema'],
  ...(isReadOnly && { annotations: { readOnlyHint: true } }),
}))
