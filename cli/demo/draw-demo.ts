import type { Client } from '../../protocol/client.ts'
import { allBoards } from '../../protocol/client.ts'
import { DRAWS, FIRST_PAGE } from './pages.ts'

const TITLE = 'Drawroom demo'

/** Draws the demo board and returns its link. An existing one is left as it is, since it may have been edited. */
export async function drawDemo(call: Client): Promise<string> {
  const standing = (await allBoards(call)).find(({ title }) => title === TITLE)
  if (standing) return standing.url
  const { id: board, url } = await call('createBoard', { title: TITLE })
  await call('exec', {
    board,
    code: `editor.renamePage(editor.getCurrentPageId(), ${JSON.stringify(FIRST_PAGE)})`,
  })
  for (const input of DRAWS) await call('draw', { board, ...input })
  return url
}
