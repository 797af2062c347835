import { basename, resolve } from 'node:path'
import { Argument, Option } from 'commander'
import { diagramKindOf, diagramNameOf } from '../../protocol/file-formats.ts'
import { parseSource } from '../../protocol/links.ts'
import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { boardToChange } from '../current-board.ts'
import { Failure } from '../failure.ts'
import { jsonOf, textOf } from '../files.ts'
import { pathIn } from '../follow/listing.ts'
import { bytesOf } from '../input.ts'
import { withMediaEmbedded } from '../mirror/media.ts'
import { connectAndSync, saveChanged } from '../mirror/sync-now.ts'
import { findProject } from '../project.ts'
import { stampDiagramFile } from '../sources/diagram-files.ts'
import { report } from '../terminal.ts'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Definition } from './definition.ts'
import { drawnText } from './drawn.ts'

export const importFile: Definition<{
  file: string
  name?: string
  kind?: string
  create?: boolean
  replace?: boolean
}> = {
  name: 'import',
  description: 'Add a file to a board: a drawing, a diagram, an image, or any other as a card.',
  arguments: [new Argument('<file>', 'A path, or - for standard input')],
  options: [
    ...optionsOf('import', ['content', 'follows']),
    new Option('--create', 'Make the board if missing'),
  ],
  async run(options) {
    if (options.file === '-' && !options.name && !options.kind)
      throw new Failure('usage', 'Say what standard input holds, with --kind or --name.')
    if (options.replace && !options.board)
      throw new Failure('usage', 'Say which board to replace, with --board.')
    const name = options.name ?? (options.file === '-' ? 'input' : basename(options.file))
    let bytes = await bytesOf(options.file)
    // Parse here first, to name a merge conflict. The server would only call the file damaged.
    if (/\.tldr$/i.test(name)) {
      const text = withMediaEmbedded(findProject(options), textOf(bytes, name), name)
      jsonOf(text, name)
      bytes = new TextEncoder().encode(text)
    }

    const connection = await connectAndSync(options)
    const { call } = connection
    const path = pathIn(connection.project.root, resolve(options.file))
    const isSource =
      (options.kind ?? diagramKindOf(name, bytes)) === 'diagram' && options.file !== '-' && parseSource(path)
    const diagram = isSource ? diagramNameOf(path) : undefined
    const input = { diagram, ...fieldsGiven('import', options), name, file: new Blob([bytes]) }
    const board = options.board ?? (await boardToChange(connection))
    const drawn = await call('import', { ...input, board }).catch(async (error: unknown) => {
      if (!options.create || !isNoSuchBoard(error)) throw error
      const { id } = await call('createBoard', { title: board })
      return call('import', { ...input, board: id }).catch(async (refusal: unknown) => {
        await call('deleteBoard', { board: id })
        throw refusal
      })
    })
    if (isSource) await stampDiagramFile(connection, drawn.board, drawn.diagrams![0]!, path)
    await saveChanged(connection, drawn.board)
    report(options, drawn, drawnText(drawn))
  },
}
