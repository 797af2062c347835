import { connect } from '../connection.ts'
import { namedBoard } from '../current-board.ts'
import { Failure } from '../failure.ts'
import { versionsOf } from '../mirror/versions.ts'
import { report } from '../terminal.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const versions: Definition = {
  name: 'versions',
  description: 'List the earlier versions that the mirror has kept of a board, newest first.',
  arguments: [boardArgument()],
  async run(options) {
    if (options.url) throw new Failure('usage', "Only the project's own server has a mirror.")
    const connection = await connect(options)
    const { id } = await namedBoard(connection, options)
    const kept = versionsOf(connection.project, id)
    const text = [
      ...kept.map(({ file }) => file),
      `\nTo go back to one: drawroom import FILE --replace --board ${id}`,
    ]
    report(
      options,
      { board: id, versions: kept },
      kept.length > 0 ? text.join('\n') : 'It has no earlier version.',
    )
  },
}
