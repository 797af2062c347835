import { expect } from 'vitest'
import { type Board, newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { type Headers, json, refusal } from '../support/http.ts'

export const pair = () =>
  newBoard({
    shapes: [box('web', 0, 0, { text: 'Web' }), box('db', 400, 0)],
    arrows: [{ from: 'web', to: 'db' }],
  })

export const exec = (board: Board, code: string, more = {}, headers?: Headers) =>
  json(board.request('POST', '/exec', { code, ...more }, headers))

/** The problem that a script is refused with, having changed nothing. */
export async function failure(board: Board, code: string) {
  const before = [await board.clock(), await board.records()]
  const problem = await refusal(board.request('POST', '/exec', { code }))
  expect([await board.clock(), await board.records()]).toEqual(before)
  return problem
}
