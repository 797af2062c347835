import { type Contract, isWrite, takesBoard } from './contract.ts'
import { type JsonSchema, jsonSchemaOf } from './json-schema.ts'
import { OPERATIONS, type OperationName } from './operations.ts'
import { LAYOUTS } from './vocabulary.ts'

/** The twelve tools as a model is shown them, for MCP, the fairies and the adapters. The worker runs them. */

export interface ToolDefinition {
  name: ToolName
  description: string
  inputSchema: JsonSchema & { type: 'object' }
  annotations: Annotations
}

/** MCP's hints. `idempotentHint` is left at its default, false: without a `key`, a repeated write can take effect again. */
type Annotations =
  | { readOnlyHint: true; openWorldHint: false }
  | { readOnlyHint: false; destructiveHint: boolean; openWorldHint: boolean }

interface Draft {
  description: string
  properties: JsonSchema['properties']
  required?: string[]
}

/** The operation that each `action` of a tool stands for. */
export const ACTIONS = {
  boards: {
    list: 'listBoards',
    create: 'createBoard',
    rename: 'renameBoard',
    duplicate: 'duplicateBoard',
    trash: 'fileBoard',
    restore: 'fileBoard',
    delete: 'deleteBoard',
    search: 'search',
    graph: 'graph',
  },
  tasks: {
    list: 'listTasks',
    add: 'createTask',
    claim: 'claimTask',
    update: 'updateTask',
    delete: 'deleteTask',
    split: 'splitWork',
  },
  history: {
    receipt: 'receipt',
    undo: 'undo',
    snapshot: 'takeSnapshot',
    snapshots: 'listSnapshots',
    compare: 'compareSnapshot',
    restore: 'restoreSnapshot',
    delete: 'deleteSnapshot',
  },
} as const satisfies Record<string, Record<string, OperationName>>

const STRING = { type: 'string' } as const
/** `board` and `key` mean the same in every tool, so only `draw` spends tokens on describing them. */
const DESCRIBED = {
  board: { type: 'string', description: 'Id or exact title' },
  key: { type: 'string', description: 'Idempotency key' },
} as const

const actionOf = (tool: keyof typeof ACTIONS): JsonSchema => ({
  type: 'string',
  enum: Object.keys(ACTIONS[tool]),
})

const fieldsOf = (name: OperationName, unlisted: string[] = []): JsonSchema['properties'] =>
  Object.fromEntries(
    Object.entries(jsonSchemaOf(OPERATIONS[name].input).properties ?? {}).filter(
      ([field]) => !unlisted.includes(field),
    ),
  )

/** A tool that is one operation. It takes the `unlisted` fields too, but they are left to `help`. */
function toolOf(name: OperationName, unlisted: string[] = []): Draft {
  const contract: Contract = OPERATIONS[name]
  const { required = [] } = jsonSchemaOf(contract.input)
  const board: JsonSchema['properties'] = takesBoard(contract) ? { board: STRING } : {}
  return {
    description: contract.description,
    properties: { ...board, ...fieldsOf(name, unlisted), ...(isWrite(contract) && { key: STRING }) },
    required: [...Object.keys(board), ...required],
  }
}

/** A list's schema without the `unlisted` fields of its items, and with others replaced. */
function trimmed(list: JsonSchema, unlisted: string[], replaced: JsonSchema['properties'] = {}): JsonSchema {
  const fields = Object.entries({ ...list.items!.properties, ...replaced }).filter(
    ([name]) => !unlisted.includes(name),
  )
  return { ...list, items: { ...list.items, properties: Object.fromEntries(fields) } }
}

const LOOK = toolOf('look')
const DRAW = toolOf('draw')
/** `draw` takes its rarer fields too, but they are left to `help`. */
const DRAW_LISTS = {
  shapes: trimmed(
    DRAW.properties!.shapes!,
    ['rotation', 'font', 'align', 'points', 'progress', 'follows', 'd', 'gap', 'span', 'grow'],
    {
      layout: { ...STRING, enum: [...LAYOUTS], description: "A frame's or phone's. See help layouts" },
      columns: { type: 'integer' },
      at: { type: 'integer' },
      title: STRING,
      lang: STRING,
      id: STRING,
    },
  ),
  arrows: trimmed(DRAW.properties!.arrows!, ['rich', 'size', 'font', 'kind', 'via', 'link'], {
    color: STRING,
    dash: STRING,
    tail: STRING,
    fromAt: { ...STRING, description: "An entity's row or a card's line" },
    toAt: STRING,
  }),
}

const DRAFTS = {
  boards: {
    description:
      'By default lists boards, creates one from a title, or searches all for q. delete is for good. See help library.',
    properties: {
      action: actionOf('boards'),
      board: STRING,
      title: STRING,
      q: STRING,
      cursor: STRING,
      key: STRING,
    },
  },
  scene: toolOf('scene'),
  draw: {
    ...DRAW,
    description: `${DRAW.description} help has more fields.`,
    properties: { ...DRAW.properties, ...DRAW_LISTS, ...DESCRIBED },
  },
  look: { ...LOOK, properties: { ...LOOK.properties, theme: STRING } },
  exec: toolOf('exec'),
  inbox: toolOf('inbox', ['release', 'renew', 'lease', 'limit']),
  say: toolOf('sendMessage'),
  tasks: {
    description:
      "The board's shared tasks. claim starts one, or with no id the next that is ready; update its status when it ends.",
    properties: {
      board: STRING,
      action: actionOf('tasks'),
      ...fieldsOf('updateTask'),
      owner: STRING,
      parts: {
        type: 'array',
        description: 'split: each gets a frame. owner "helper" starts one',
        items: { type: 'object', properties: { title: STRING, note: STRING, owner: STRING } },
      },
      key: STRING,
    },
    required: ['board'],
  },
  ask: toolOf('createAsk'),
  history: {
    description:
      'receipt (default): what an agent read and changed. undo: your change, or all your work by agent. The rest are for named snapshots.',
    properties: {
      board: STRING,
      action: actionOf('history'),
      ...fieldsOf('undo'),
      shapes: { type: 'array', items: STRING, description: 'undo: only these' },
      name: { type: 'string', description: "A snapshot's" },
      cursor: STRING,
      key: STRING,
    },
    required: ['board'],
  },
  help: toolOf('help'),
  call: {
    description: 'Run any operation by name, such as addComment, export or where. help lists them.',
    properties: { operation: STRING, board: STRING, input: { type: 'object' } },
    required: ['operation'],
  },
} satisfies Record<string, Draft>

export type ToolName = keyof typeof DRAFTS

export const isToolName = (name: string): name is ToolName => Object.hasOwn(DRAFTS, name)

export const READS = { readOnlyHint: true, openWorldHint: false } as const
const ADDS = { readOnlyHint: false, destructiveHint: false, openWorldHint: false } as const
const OVERWRITES = { ...ADDS, destructiveHint: true } as const
/** A web page card makes the server fetch its URL. */
const OVERWRITES_AND_FETCHES = { ...OVERWRITES, openWorldHint: true } as const

/** Each tool is marked by the most that any of its actions can do. */
const ANNOTATIONS: Record<ToolName, Annotations> = {
  boards: OVERWRITES,
  scene: READS,
  draw: OVERWRITES_AND_FETCHES,
  look: READS,
  exec: OVERWRITES,
  inbox: ADDS,
  say: ADDS,
  tasks: OVERWRITES,
  ask: ADDS,
  history: OVERWRITES,
  help: READS,
  call: OVERWRITES_AND_FETCHES,
}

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

export const TOOL_DEFINITIONS = (Object.entries(DRAFTS) as [ToolName, Draft][]).map(
  ([name, { description, properties, required }]): ToolDefinition => ({
    name,
    description,
    inputSchema: JSON.parse(JSON.stringify(lean({ type: 'object', properties, required }))),
    annotations: ANNOTATIONS[name],
  }),
)
