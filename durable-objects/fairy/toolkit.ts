import type { JsonSchema } from '../../protocol/json-schema.ts'
import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import type { StoredFairy } from '../board/features/fairies/fairies.ts'
import type { FairyIdentity } from './stub.ts'

export interface ToolReply {
  text: string
  isError: boolean
  /** A PNG, in base 64. */
  picture?: string
  /** The clock of the change that it made. */
  change?: number
}

export interface Tool {
  name: string
  description: string
  schema: JsonSchema
  /** Set for a tool of an external MCP server: the server, and the tool's name there. */
  outside?: { server: string; tool: string }
}

/** A fairy's access to its board. The worker builds it from the tools and operations that any agent has. */
export interface Toolkit {
  tools: Tool[]
  /** `key` is an idempotency key. */
  use(tool: string, input: Record<string, unknown>, key?: string): Promise<ToolReply>
  call<Name extends OperationName>(name: Name, input: Input<Name>, key?: string): Promise<Output<Name>>
}

export type ToolkitFactory = (
  identity: FairyIdentity,
  fairy: Pick<StoredFairy, 'abilities' | 'origin'>,
) => Toolkit
