import { statSync } from 'node:fs'
import { Option } from 'commander'
import { MEDIA_TYPES } from '../../protocol/operations/export.ts'
import { quote } from '../../protocol/wording.ts'
import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { namedBoard } from '../current-board.ts'
import { Failure } from '../failure.ts'
import { formatOf } from '../formats.ts'
import { connectAndSync } from '../mirror/sync-now.ts'
import { parseDrawing, stableText } from '../mirror/drawing.ts'
import { deliver, outputOption } from '../output.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const exportBoard: Definition<{ output?: string; format?: string; force?: boolean }> = {
  name: 'export',
  description:
    "Write a board as a picture, as Mermaid, as a .tldr file or as one HTML page. By default the file's extension says which.",
  arguments: [boardArgument()],
  options: [
    outputOption(),
    ...optionsOf('export'),
    new Option('--force', 'Let an empty board overwrite a file'),
  ],
  async run(options) {
    const path = options.output === '-' ? undefined : options.output
    const input = { ...fieldsGiven('export', options) }
    if (path && !(input.format ??= formatOf(path)))
      throw new Failure('usage', `The name ${path} does not say which format to write. Add --format.`)
    const connection = await connectAndSync(options)
    const { id, title, shapes } = await namedBoard(connection, options)
    if (path && shapes === 0 && !options.force && statSync(path, { throwIfNoEntry: false })?.size)
      throw new Failure(
        'conflict',
        `${quote(title)} is empty, so ${path} was left as it is. --force overwrites it.`,
      )

    const file = await connection.call('export', { ...input, board: id })
    const { type } = file
    if (type !== MEDIA_TYPES.tldr) return deliver(file, options)
    return deliver(new Blob([stableText(parseDrawing(await file.bytes(), title))], { type }), options)
  },
}
