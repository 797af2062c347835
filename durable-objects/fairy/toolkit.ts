import type { JsonSchema } from '../../protocol/json-schema.ts'
import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import type { KeptFairy } from '../board/features/fairies/fairies.ts'
import type { Summons } from './stub.ts'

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
  /** For a tool of an outside server, that server and its own name for it. */
  outside?: { server: string; tool: string }
}

/** A fairy's way to its board. The worker makes it from the tools and operations that any agent has. */
export interface Kit {
  tools: Tool[]
  /** A call that is made again with the same `key` is not done again. */
  use(tool: string, input: Record<string, unknown>, key?: string): Promise<ToolReply>
  call<Name extends OperationName>(name: Name, input: Input<Name>, key?: string): Promise<Output<Name>>
}

export type KitMaker = (summons: Summons, fairy: Pick<KeptFairy, 'abilities' | 'origin'>) => Kit
