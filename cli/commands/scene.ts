import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { currentBoard } from '../current-board.ts'
import { connectAndSync } from '../mirror/sync-now.ts'
import { report } from '../terminal.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const scene: Definition = {
  name: 'scene',
  description: 'Read a board as compact text, with the ids to edit by.',
  arguments: [boardArgument()],
  options: optionsOf('scene'),
  async run(options) {
    const connection = await connectAndSync(options)
    const board = options.board ?? (await currentBoard(connection))
    const read = await connection.call('scene', { ...fieldsGiven('scene', options), board })
    report(options, read, read.text)
  },
}
