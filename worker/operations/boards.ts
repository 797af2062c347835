import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import type { Board, BoardSummary } from '../../protocol/operations/boards.ts'
import { unwrap } from '../../protocol/problem.ts'
import { Uploads } from '../uploads/uploads.ts'
import { callerForWorkspace, invokeOnBoard, onBoard, urlOf, type Call, type Handler } from './call.ts'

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
  return onBoard(call, async (from) => {
    const copy = unwrap(
      await workspaceOf(call.env).create(callerForWorkspace(call), { title, from }, call.scope),
    )
    await new Uploads(call.env.UPLOADS, from).copyTo(copy.id)
    return located(call, copy)
  })
}

export async function deleteBoard(call: Call): Promise<Output<'deleteBoard'>> {
  const reply = unwrap(await workspaceOf(call.env).remove(callerForWorkspace(call), call.board, call.scope))
  await new Uploads(call.env.UPLOADS, reply.deleted).removeAll()
  return reply
}
