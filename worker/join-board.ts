import { type JoinRequest, upgradeFor } from '../durable-objects/board/core/sync/join-request.ts'
import { boardOf } from '../durable-objects/board/stub.ts'
import { noSuchBoard } from '../protocol/board-id.ts'
import { accessEnded } from '../protocol/identity.ts'
import type { Env } from './env.ts'

/** Opens a socket to a board. An upgrade cannot go by RPC, so the board refuses by status. */
export async function joinBoard(env: Env, board: string, join: JoinRequest): Promise<Response> {
  const response = await boardOf(env, board).fetch(upgradeFor(join))
  if (response.status === 401) throw accessEnded(join.actor.kind)
  if (response.status === 404) throw noSuchBoard(board)
  return response
}
