import type { DrawServices } from '../../durable-objects/board/drawing/services.ts'
import type { BoardInput, BoardOperation, BoardOutput } from '../../durable-objects/board/operations.ts'
import { boardOf } from '../../durable-objects/board/stub.ts'
import { currentRequest } from '../../durable-objects/log.ts'
import type { Caller } from '../../durable-objects/idempotency-store.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { isBoardId, isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import { unwrap } from '../../protocol/problem.ts'
import type { Scope } from '../../protocol/scope.ts'
import type { RequestContext } from '../access/identify.ts'
import type { Env } from '../env.ts'

/** What a handler is given beside its input. */
export interface Call {
  env: Env
  caller: Caller
  origin: string
  news: RequestContext['news']
  isCancelled?: RequestContext['isCancelled']
  oauthTokenHash?: RequestContext['oauthTokenHash']
  isInChat?: RequestContext['isInChat']
  /** The board's id or its exact title, as the caller gave it. */
  board: string
  scope: Scope
  /** What was repaired in the input. */
  repairs: string[]
  /** The body of an operation that takes a file. */
  file?: Uint8Array
  /** In place of `file` for an import, which adds its digest to the caller's key once it has read it. */
  body?: ReadableStream<Uint8Array>
}

/** The worker's handler of an operation. Its input and output are the contract's. */
export type Handler<Name extends OperationName> = (
  call: Call,
  input: Input<Name>,
) => Promise<Output<Name>> | Output<Name>

export const urlOf = ({ origin }: Pick<Call, 'origin'>, id: string): string => `${origin}/b/${id}`

/** Runs `work` on the board that the call refers to. By its id, a board is reached without the workspace. */
export async function onBoard<T>(
  { env, board, scope }: Pick<Call, 'env' | 'board' | 'scope'>,
  work: (id: string) => Promise<T>,
): Promise<T> {
  try {
    if (isBoardId(board)) return await work(board)
  } catch (error) {
    // It may be a title that looks like an id.
    if (!isNoSuchBoard(error)) throw error
  }
  return work(unwrap(await workspaceOf(env).find(board, scope)))
}

export async function invoke<Name extends BoardOperation>(
  { env, caller, news }: Pick<Call, 'env' | 'caller' | 'news'>,
  id: string,
  operation: Name,
  input: BoardInput<Name>,
  services?: DrawServices,
): Promise<BoardOutput<Name>> {
  const outcome = await boardOf(env, id).invoke(
    { ...caller, trace: currentRequest.getStore() },
    operation,
    input,
    services,
  )
  news.steering = outcome.steering
  return unwrap(outcome)
}

/** Finds the call's board, and runs one operation on it. */
export const invokeOnBoard = <Name extends BoardOperation>(
  call: Call,
  operation: Name,
  input: BoardInput<Name>,
): Promise<BoardOutput<Name>> => onBoard(call, (id) => invoke(call, id, operation, input))

/** The id of the board that the call refers to, which exists. */
export const boardIdOf = ({
  caller: { actor },
  ...call
}: Pick<Call, 'env' | 'board' | 'scope' | 'caller' | 'news'>): Promise<string> =>
  onBoard(call, async (id) => (await invoke({ ...call, caller: { actor } }, id, 'summary', {})).id)

/** For the steps of a call other than the one that its idempotency key stands for. */
export const withoutKey = (call: Call): Call => ({ ...call, caller: { actor: call.caller.actor } })

/** The workspace keeps keys for all boards, so there the board is a part of the request that a key stands for. */
export const callerForWorkspace = ({ caller: { key, ...caller }, board }: Call): Call['caller'] => ({
  ...caller,
  key: key && { ...key, request: `${key.request} ${board}` },
})
