import { Option } from 'commander'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { quote } from '../../protocol/wording.ts'
import { openInBrowser } from '../browser.ts'
import { currentOrFirstBoard, makeCurrent, namedBoard } from '../current-board.ts'
import { connectAndSync } from '../mirror/sync-now.ts'
import { report } from '../terminal.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

export const open: Definition<{ create?: boolean; open: boolean }> = {
  name: 'open',
  description: 'Show a board in the browser, and make it the current board.',
  arguments: [boardArgument()],
  options: [
    new Option('--create', 'Make the board if missing'),
    new Option('--no-open', 'Print the link, and do not open a browser'),
  ],
  async run(options) {
    const connection = await connectAndSync(options)
    const board = await namedBoard(connection, options, currentOrFirstBoard).catch((error: unknown) =>
      options.create && isNoSuchBoard(error)
        ? connection.call('createBoard', { title: options.board })
        : Promise.reject(error),
    )
    makeCurrent(connection, board.id)
    report(options, board, `${quote(board.title)} ${board.url}`)
    if (options.open) await openInBrowser(board.url)
  },
}
