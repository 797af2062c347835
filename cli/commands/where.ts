import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { Argument } from 'commander'
import { quote, words } from '../../protocol/wording.ts'
import { pathIn } from '../follow/listing.ts'
import { connectAndSync } from '../mirror/sync-now.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const where: Definition<{ file: string }> = {
  name: 'where',
  description: 'Name the shapes that link to a file, or to anything in a folder.',
  arguments: [new Argument('<file>', "A path, from here or from the project's root")],
  async run(options) {
    const { call, project } = await connectAndSync(options)
    const path = resolve(existsSync(options.file) ? '' : project.root, options.file)
    const found = await call('where', { file: pathIn(project.root, path) || '.' })
    const lines = found.shapes.map(({ title, shape, label, link }) =>
      words(`${quote(title)}:`, shape, label && quote(label), link),
    )
    report(options, found, lines.join('\n') || `No shape links to ${options.file}.`)
  },
}
