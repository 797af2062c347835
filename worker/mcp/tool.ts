import type { CallToolResult } from '@modelcontextprotocol/server'
import { type Contract, isWrite, takesBoard } from '../../protocol/contract.ts'
import { type JsonSchema, jsonSchemaOf } from '../../protocol/json-schema.ts'
import { OPERATIONS, type OperationName } from '../../protocol/operations.ts'
import type { Site } from '../access/identify.ts'
import { runOperation } from '../run-operation.ts'
import { replyTo } from './replies.ts'

type Arguments = Record<string, unknown>

export interface OurTool {
  description: string
  schema: JsonSchema
  isReadOnly: boolean
  run(site: Site, args: Arguments): Promise<CallToolResult>
}

export const BOARD: JsonSchema = { type: 'string', description: 'Id or exact title' }
export const KEY: JsonSchema = { type: 'string', description: 'Idempotency key' }

export const run = async (site: Site, name: OperationName, args: Arguments): Promise<CallToolResult> =>
  replyTo(site, name, args, await runOperation(site, name, args))

export const fieldsOf = (name: OperationName, unlisted: string[] = []): JsonSchema['properties'] =>
  Object.fromEntries(
    Object.entries(jsonSchemaOf(OPERATIONS[name].input).properties ?? {}).filter(
      ([field]) => !unlisted.includes(field),
    ),
  )

/** A tool that is one operation. It takes the `unlisted` fields too, but they are left to `help`. */
export function toolOf(name: OperationName, unlisted: string[] = []): OurTool {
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
