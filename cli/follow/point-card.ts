import { quote } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import { arrowIdOf, cardOn } from './board.ts'
import type { Follower } from './follower.ts'
import { pathIn } from './listing.ts'
import { changeCards } from './state.ts'

/** Makes a card that is on the board follow the one file that was named. The next pass fills it. */
export async function pointCard({ connection, board, roots, tell }: Follower, given: string): Promise<void> {
  const path = pathIn(connection.project.root, [...roots.files][0]!)
  await changeCards(connection, board.id, async (cards) => {
    const id = (await cardOn(board, given))?.id ?? cards.find((card) => card.isMedia && card.id === given)?.id
    if (!id)
      throw new Failure('failed', `The board has no card ${quote(given)}. \`drawroom scene\` gives the ids.`)
    const own = cards.find((card) => card.id === id)
    const other = cards.find((card) => card.path === path && card !== own)
    const shapes = [
      ...(own?.isMedia ? [] : [{ id, follows: path }]),
      ...(other && (await cardOn(board, other.id)) ? [{ id: other.id, follows: '' }] : []),
    ]
    // A file has one card, so the one that it had keeps its text and loses the arrows of its imports.
    const remove = other?.arrows.map((to) => arrowIdOf(other.id, to)) ?? []
    if (shapes.length > 0) await board.call('draw', { board: board.id, shapes, remove })
    if (other) {
      cards.splice(cards.indexOf(other), 1)
      tell({ event: 'released', path, id: other.id })
    }
    const blank = { id, path, digest: '', identity: '', isDeleted: false, imports: [] }
    if (own) Object.assign(own, blank)
    else cards.push({ ...blank, isMedia: false, arrows: [] })
  })
}
