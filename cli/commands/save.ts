import { Option } from 'commander'
import { connect } from '../connection.ts'
import { Failure } from '../failure.ts'
import { shown } from '../mirror/folder.ts'
import { takeNews } from '../mirror/news.ts'
import { syncMirror } from '../mirror/sync.ts'
import { report, warn } from '../terminal.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const save: Definition<{ force?: boolean }> = {
  name: 'save',
  description: "Save a board's file now, or by default every board's.",
  arguments: [boardArgument()],
  options: [
    new Option('--force', 'Overwrite a full file with an empty board, or a file that cannot be loaded'),
  ],
  async run(options) {
    if (options.url)
      throw new Failure('usage', "Only the project's own server has a mirror. Use `drawroom export`.")
    const { project, own, call } = await connect(options)
    if (!own?.mirror)
      throw new Failure(
        'failed',
        'This server was started without the mirror. Run `drawroom stop`, then this again.',
      )
    const board = options.board && (await call('getBoard', { board: options.board })).id
    const { saved, blocked } = await syncMirror(project, own, {
      board,
      isThorough: true,
      isAsked: true,
      force: options.force,
    })
    const refusals = blocked.filter((trouble) => !board || trouble.board === board).map(({ text }) => text)
    for (const line of await takeNews(project)) if (!refusals.includes(line)) warn(line)
    if (refusals.length > 0) throw new Failure('conflict', refusals.join('\n'))
    const files = saved.map(shown)
    report(options, { saved: files }, files.map((file) => `Saved ${file}`).join('\n') || 'Already saved.')
  },
}
