import type { StoredFairy } from '../durable-objects/board/features/fairies/fairies.ts'
import { FairyObject } from '../durable-objects/fairy/fairy.ts'
import type { Toolkit, ToolReply } from '../durable-objects/fairy/toolkit.ts'
import type { FairyIdentity } from '../durable-objects/fairy/stub.ts'
import { isRecord, type JsonSchema } from '../protocol/json-schema.ts'
import { BOARD_TOOLS } from '../protocol/operations/fairies.ts'
import { TOOL_DEFINITIONS, type ToolName } from '../protocol/tools.ts'
import type { RequestContext } from './access/identify.ts'
import { type Env, withNamedParts } from './env.ts'
import { problemOf } from './errors.ts'
import { TOOLS } from './mcp/tools.ts'
import { runOperation } from './run-operation.ts'

/** A fairy has one board, is given its keys, and hears of answers as messages. */
const NOT_ITS_OWN = ['board', 'key', 'create', 'wait', 'as']

const without = <Value>(fields: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !NOT_ITS_OWN.includes(name)))

/** A fairy with the MCP tools, by the same way in as any other agent. */
export class Fairy extends FairyObject<Env> {
  protected kitFor(
    { board, actor: { kind, id, name, under, role, grant, startedAt, run } }: FairyIdentity,
    { abilities, origin }: Pick<StoredFairy, 'abilities' | 'origin'>,
  ): Toolkit {
    const context = (): RequestContext => ({
      env: withNamedParts(this.env),
      origin,
      news: {},
      identity: { kind, id, name: under ?? name, startedAt, run, passes: [{ board, role, grant }] },
    })
    const as = under && name.slice(under.length + 1)
    const names: string[] = BOARD_TOOLS.every((ability) => abilities.includes(ability))
      ? [...abilities, 'call']
      : abilities
    const tools = TOOL_DEFINITIONS.filter((tool) => names.includes(tool.name)).map((tool) => {
      const { properties = {}, required } = tool.inputSchema
      const schema: JsonSchema = {
        type: 'object',
        properties: without(properties),
        required: required?.filter((field) => field !== 'board'),
      }
      return { name: tool.name, description: tool.description, schema }
    })

    async function use(tool: string, given: Record<string, unknown>, key?: string): Promise<ToolReply> {
      if (!tools.some((each) => each.name === tool))
        return { text: `You have no tool ${tool}.`, isError: true }
      const input = {
        ...without(given),
        ...(isRecord(given.input) && { input: without(given.input) }),
        board,
        key,
        as,
      }
      const own = context()
      try {
        const { content } = await TOOLS[tool as ToolName](own, input)
        const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n')
        return {
          text,
          isError: false,
          picture: content.find((part) => part.type === 'image')?.data,
          change: own.made,
        }
      } catch (error) {
        const { code, message } = problemOf(error)
        return { text: `Error (${code}): ${message}`, isError: true }
      }
    }
    return {
      tools,
      use,
      call: async (operation, input, key) =>
        (await runOperation(context(), operation, { ...input, board, key, as })).output,
    }
  }
}
