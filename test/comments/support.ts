import { sample } from '../support/cards.ts'
import { stage } from '../steering/support.ts'
import { person } from '../support/http.ts'

export const CODE = 'const order = load()\n\nsend(order)\n'

/** Ada's board with the boxes a and b and the cards diff and code. Bo, Pat and Bea Lee have all been on it. */
export async function commentedBoard() {
  const cards = [sample('diff', { x: 0, y: 400 }), sample('code', { text: CODE, x: 900, y: 400 })]
  const { ada, pat, bo } = await stage({ shapes: cards })
  const bea = ada.as(await person('Bea Lee'))
  await Promise.all([bo.scene(), pat.call('listComments'), bea.call('listComments')])
  return { ada, bo, pat, bea }
}

export const commentsOf = async (board, filter = {}) => (await board.call('listComments', filter)).comments
export const textsOf = async (board, filter = {}) => (await commentsOf(board, filter)).map(({ text }) => text)

/** What waits for a person on this board alone, since all tests share a library. */
export async function waitingOn(board) {
  const { mentions, asks } = await board.call('listWaiting')
  return [...mentions, ...asks]
    .filter((each) => each.board === board.id)
    .map(({ by, text }) => `${by}: ${text}`)
}
