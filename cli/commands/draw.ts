import { Argument } from 'commander'
import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { boardToChange } from '../current-board.ts'
import { Failure } from '../failure.ts'
import { inputOf } from '../input.ts'
import { connectAndSync, saveChanged } from '../mirror/sync-now.ts'
import { resolveReferences } from '../sources/references.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'
import { drawnText } from './drawn.ts'

export const draw: Definition<{ input?: string }> = {
  name: 'draw',
  description: 'Create, update and remove shapes and arrows, in one batch.',
  arguments: [new Argument('[input]', 'The batch as JSON, or a file of it; default standard input')],
  options: optionsOf('draw'),
  async run(options) {
    const flags = fieldsGiven('draw', options)
    const source = options.input ?? (flags.mermaid || flags.remove ? '{}' : '-')
    if (!options.input && source === '-' && process.stdin.isTTY)
      throw new Failure(
        'usage',
        `Give something to draw, such as: drawroom draw --mermaid 'graph LR; a --> b'`,
      )
    const given = { ...(await inputOf(source)), ...flags }
    const connection = await connectAndSync(options)
    const { input, afterwards } = resolveReferences(connection, given)
    const board = options.board ?? String(input.board ?? (await boardToChange(connection)))
    const drawn = await connection.call('draw', { ...input, board })
    await afterwards(drawn.board)
    await saveChanged(connection, drawn.board)
    report(options, drawn, drawnText(drawn))
  },
}
