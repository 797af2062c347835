import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { currentBoard } from '../current-board.ts'
import { connectInStep } from '../mirror/in-step.ts'
import { report } from '../terminal.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const scene: Definition = {
  name: 'scene',
  description: 'Read a board as compact text, with the ids to edit by.',
  arguments: [boardArgument()],
  options: optionsOf('scene'),
  async run(options) {
    const connection = await connectInStep(options)
    const board = options.board ?? (await currentBoard(connection))
    const read = await connection.call('scene', { ...fieldsGiven('scene', options), board })
    report(options, read, read.text)
  },
}
