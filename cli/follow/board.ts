import type { Client } from '../../protocol/client.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { isProblem } from '../../protocol/problem.ts'

export interface Board {
  id: string
  call: Client
}

const PREFIX = 'file:'
const TITLE_LENGTH = 240

const endOf = (text: string, length: number): string => text.slice(-length).toWellFormed()

export const titleOf = (path: string): string =>
  path.length > TITLE_LENGTH ? `…${endOf(path, TITLE_LENGTH)}` : path

/** The id of an import's arrow. It cannot collide with a default id, which has a number after the #. */
export const arrowIdOf = (from: string, to: string): string => `${from}>${to}#import`

export const cardOn = ({ id: board, call }: Board, id: string): Promise<Output<'getCard'> | undefined> =>
  call('getCard', { board, id }).catch((error: unknown) => {
    const isNoCard = (['not_found', 'unknown_shape', 'bad_input'] as const).some((code) =>
      isProblem(error, code),
    )
    if (isNoCard && !isNoSuchBoard(error)) return undefined
    throw error
  })

/** The id of a file's card, and whether the board has it. It follows from the path, so a fresh clone finds its cards too. */
export async function idFor(
  board: Board,
  path: string,
  taken: Set<string>,
): Promise<{ id: string; isNew: boolean }> {
  const plain = path.replace(/[^\p{L}\p{N}._/-]/gu, '_')
  const room = LIMITS.idLength - PREFIX.length - 4
  const base = PREFIX + (plain.length <= room ? plain : `${fingerprint(path)}-${endOf(plain, room - 8)}`)
  for (let n = 1; ; n++) {
    const id = n === 1 ? base : `${base}~${n}`
    if (taken.has(id)) continue
    const card = await cardOn(board, id)
    if (!card || card.options.follows === path) return { id, isNew: !card }
  }
}
