import { expect } from 'vitest'
import { pathOf } from '../../protocol/client.ts'
import { type Board, newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { json, refusal, request } from '../support/http.ts'

type Content = string | Uint8Array | object

const send = (board: Board, name: string, content: Content, query = {}) =>
  request('POST', pathOf('import', { board: board.id, name, ...query }), content, board.headers)

export const importInto = (...args: Parameters<typeof send>) => json(send(...args))

/** The problem that a file is refused with, having changed nothing. */
export async function refusalOf(name: string, content: Content, query = {}) {
  const board = await newBoard({ shapes: [box('here', 0, 0)] })
  const before = [await board.clock(), await board.records()]
  const problem = await refusal(send(board, name, content, query))
  expect([await board.clock(), await board.records()]).toEqual(before)
  return problem
}
