import type { Tool } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { JsonSchema } from '../../protocol/json-schema.ts'
import { AGENT_OPERATIONS, isOperationName } from '../../protocol/operations.ts'
import { parseInput } from '../../protocol/parse.ts'
import { Problem } from '../../protocol/problem.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import { boards, history, tasks } from './action-tools.ts'
import { BOARD, type OurTool, run, toolOf } from './tool.ts'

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
