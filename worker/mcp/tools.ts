import type { CallToolResult } from '@modelcontextprotocol/server'
import { z } from 'zod'
import {
  AGENT_OPERATIONS,
  isOperationName,
  OPERATIONS,
  type OperationName,
} from '../../protocol/operations.ts'
import { parseInput } from '../../protocol/parse.ts'
import { Problem } from '../../protocol/problem.ts'
import { ACTIONS, type ToolName } from '../../protocol/tools.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import type { RequestContext } from '../access/identify.ts'
import { runOperation } from '../run-operation.ts'
import { replyTo } from './replies.ts'

type Arguments = Record<string, unknown>
type RunTool = (context: RequestContext, args: Arguments) => Promise<CallToolResult>

const run = async (context: RequestContext, name: OperationName, args: Arguments): Promise<CallToolResult> =>
  replyTo(context, name, args, await runOperation(context, name, args))

const running =
  (name: OperationName): RunTool =>
  (context, args) =>
    run(context, name, args)

type ActionInput<Action extends string> = z.ZodObject<
  { action: z.ZodOptional<z.ZodType<Action>> },
  z.core.$loose
>

const inputWith = <Action extends string>(actions: Record<Action, OperationName>): ActionInput<Action> =>
  z.looseObject({ action: (z.enum(Object.keys(actions)) as unknown as z.ZodType<Action>).optional() })

const boardsInput = inputWith(ACTIONS.boards)
const tasksInput = inputWith(ACTIONS.tasks)
const historyInput = inputWith(ACTIONS.history)
const callInput = z.looseObject({ operation: z.string(), input: z.looseObject({}).optional() })

/** So many fit one reply, whatever their titles. */
const BOARDS_PER_REPLY = 20
/** Of the pinned boards, which come with the list's first page. */
const BRIEF_TOKENS = 800

const boards: RunTool = async (context, args) => {
  const { action, ...rest } = parseInput({ input: boardsInput }, args).input
  if (!action && rest.board && rest.title)
    throw new Problem('bad_input', 'missing. Say rename or duplicate.', 'action')
  // To create, an agent may well put the title where the other tools take it.
  if (action === 'create' && !rest.title) rest.title = rest.board
  const given = Object.fromEntries(
    Object.entries(rest).filter(([, value]) => value !== '' && value !== null && value !== undefined),
  )
  const implied = given.q ? 'search' : given.board ? 'getBoard' : given.title ? 'createBoard' : 'listBoards'
  const name = action ? ACTIONS.boards[action] : implied
  if (name === 'fileBoard') given.trashed = action === 'trash'
  if (name !== 'listBoards')
    return run(context, name, name === 'graph' ? { focus: given.board, ...given } : given)
  const list = await run(context, name, { limit: BOARDS_PER_REPLY, ...given })
  const { text } = given.cursor
    ? { text: '' }
    : (await runOperation(context, 'brief', { budget: BRIEF_TOKENS })).output
  return { content: [...list.content, ...(text ? [{ type: 'text', text } as const] : [])] }
}

const tasks: RunTool = (context, args) => {
  const { action, ...rest } = parseInput({ input: tasksInput }, args).input
  const isChange = rest.id && Object.keys(rest).some((field) => !['board', 'as', 'id'].includes(field))
  const implied = rest.parts ? 'split' : isChange ? 'update' : rest.title ? 'add' : 'list'
  return run(context, ACTIONS.tasks[action ?? implied], rest)
}

const history: RunTool = (context, args) => {
  const { action = 'receipt', ...rest } = parseInput({ input: historyInput }, args).input
  const operation = ACTIONS.history[action]
  const { shape } = OPERATIONS[operation].input
  // The tool has one word for an agent and one for a snapshot, where the routes have two.
  const fieldOf = (field: string): string =>
    field === 'agent' && 'by' in shape ? 'by' : field === 'name' && 'snapshot' in shape ? 'snapshot' : field
  return run(
    context,
    operation,
    Object.fromEntries(Object.entries(rest).map(([field, value]) => [fieldOf(field), value])),
  )
}

const call: RunTool = (context, args) => {
  const { operation, input, ...rest } = parseInput({ input: callInput }, args).input
  if (isOperationName(operation)) return run(context, operation, { ...rest, ...input })
  const choices = `${didYouMean(operation, AGENT_OPERATIONS)} The operations are: ${AGENT_OPERATIONS.join(', ')}.`
  throw new Problem('bad_input', `${quote(operation, 60)} is not an operation.${choices}`, 'operation')
}

export const TOOLS: Record<ToolName, RunTool> = {
  boards,
  scene: running('scene'),
  draw: running('draw'),
  look: running('look'),
  exec: running('exec'),
  inbox: running('inbox'),
  say: running('sendMessage'),
  tasks,
  ask: running('createAsk'),
  history,
  help: running('help'),
  call,
}
