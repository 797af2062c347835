import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { Board, BoardSummary } from '../../protocol/operations/boards.ts'
import { unwrap } from '../../protocol/problem.ts'
import { invokeOnBoard, onBoard, urlOf, type Call, type Handler } from './call.ts'
import { runJob } from './jobs.ts'

const PAGE_SIZE = 100

function located(call: Call, { id, title, shapes, createdAt, updatedAt }: BoardSummary): Board {
  return { id, title, url: urlOf(call, id), shapes, createdAt, updatedAt }
}

export const listBoards: Handler<'listBoards'> = async (call, { limit = PAGE_SIZE, cursor }) => {
  const page = unwrap(await workspaceOf(call.env).list(limit, cursor, call.scope))
  return { boards: page.boards.map((board) => located(call, board)), cursor: page.cursor }
}

export async function createBoard(call: Call, input: Input<'createBoard'>): Promise<Board> {
  return located(call, unwrap(await workspaceOf(call.env).create(call.caller, input, call.scope)))
}

export async function getBoard(call: Call): Promise<Output<'getBoard'>> {
  const board = await invokeOnBoard(call, 'summary', {})
  const { role, guest } = call.caller.actor
  return { ...located(call, board), clock: board.clock, role, guest: guest && { agents: guest.agents } }
}

export async function renameBoard(call: Call, input: Input<'renameBoard'>): Promise<Board> {
  const board = await invokeOnBoard(call, 'renameBoard', input)
  // The board would report it shortly, but the caller's next call may use the new title.
  await workspaceOf(call.env).report(board)
  return located(call, board)
}

export function duplicateBoard(call: Call, { title }: Input<'duplicateBoard'>): Promise<Board> {
  return onBoard(call, async (from) =>
    located(call, await runJob(call, (jobs, request) => jobs.copy(request, from, title, call.scope))),
  )
}

export const deleteBoard = (call: Call): Promise<Output<'deleteBoard'>> =>
  runJob(call, (jobs, request) => jobs.delete(request, call.board, call.scope))
