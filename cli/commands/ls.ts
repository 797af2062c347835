import { count } from '../../protocol/wording.ts'
import { upToDate } from '../boards.ts'
import { allBoards } from '../../protocol/client.ts'
import { currentAmong } from '../current-board.ts'
import { connectAndSync } from '../mirror/sync-now.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const ls: Definition = {
  name: 'ls',
  description: 'List the boards, newest first. A star marks the current one.',
  async run(options) {
    const connection = await connectAndSync(options)
    const boards = await upToDate(connection, await allBoards(connection.call))
    const current = (await currentAmong(connection, boards))?.id
    const lines = boards.map(
      ({ id, shapes, title }) =>
        `${id === current ? '*' : ' '} ${id}  ${count(shapes, 'shape').padEnd(12)}  ${title}`,
    )
    report(
      options,
      { boards, current },
      lines.join('\n') || 'There is no board yet. `drawroom open` makes one.',
    )
  },
}
