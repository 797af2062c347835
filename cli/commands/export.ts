import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { Option } from 'commander'
import { MEDIA_TYPES } from '../../protocol/operations/export.ts'
import { quote } from '../../protocol/wording.ts'
import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { namedBoard } from '../current-board.ts'
import { Failure, failureOf } from '../failure.ts'
import { pathIn } from '../follow/listing.ts'
import { formatOf } from '../formats.ts'
import { connectAndSync, connectAsMirror, saveChanged } from '../mirror/sync-now.ts'
import { parseDrawing, stableText } from '../mirror/drawing.ts'
import { deliver, outputOption } from '../output.ts'
import { keepPicture } from '../sources/kept-pictures.ts'
import { offerRepository } from '../sources/report.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const exportBoard: Definition<{ output?: string; format?: string; force?: boolean; keep?: boolean }> =
  {
    name: 'export',
    description:
      "Write a board as a picture, as Mermaid, as a .tldr, .excalidraw or .drawio file, or as one HTML page. By default the file's extension says which.",
    arguments: [boardArgument()],
    options: [
      outputOption(),
      ...optionsOf('export', ['captures', 'compareTo', 'background']),
      new Option('--background', 'Fill the picture with the colour of the canvas, as it is by default'),
      new Option('--no-background', 'PNG, SVG: leave it transparent'),
      new Option('--force', 'Let an empty board overwrite a file'),
      new Option('--keep', 'Have `drawroom check` keep this picture current'),
      new Option('--no-keep', 'Have it stop doing so'),
    ],
    async run(options) {
      const path = options.output === '-' ? undefined : options.output
      const input = { ...fieldsGiven('export', options) }
      if (path && !(input.format ??= formatOf(path)))
        throw new Failure('usage', `The name ${path} does not say which format to write. Add --format.`)
      if (options.keep !== undefined && !path)
        throw new Failure('usage', '--keep needs a file. Name it with --output.')
      const connection = await (options.keep === undefined ? connectAndSync : connectAsMirror)(options)
      const { id, title, shapes } = await namedBoard(connection, options)
      if (path && shapes === 0 && !options.force && statSync(path, { throwIfNoEntry: false })?.size)
        throw new Failure(
          'conflict',
          `${quote(title)} is empty, so ${path} was left as it is. --force overwrites it.`,
        )

      const { call, project, own } = connection
      if (own) await offerRepository(call, project.root, id).catch(failureOf)
      if (options.keep === false)
        await call('reportProject', {
          board: id,
          pictures: { [pathIn(project.root, resolve(path!))]: false },
        })
      const file = options.keep
        ? await keepPicture(connection, id, path!, input as never)
        : await call('export', { ...input, board: id })
      if (options.keep !== undefined) await saveChanged(connection, id)
      const { type } = file
      if (type !== MEDIA_TYPES.tldr) return deliver(file, options)
      return deliver(new Blob([stableText(parseDrawing(await file.bytes(), title))], { type }), options)
    },
  }
