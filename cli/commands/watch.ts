import { setTimeout as sleep } from 'node:timers/promises'
import { connect, reconnected } from '../connection.ts'
import { fieldsGiven, optionsOf } from '../contract-options.ts'
import { namedBoard } from '../current-board.ts'
import { failureOf } from '../failure.ts'
import { printJson, warn } from '../terminal.ts'
import { quote } from '../../protocol/wording.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

const INTERVAL = 500

export const watch: Definition = {
  name: 'watch',
  description: "Print a board's changes as they happen, a line of JSON each, until Ctrl-C.",
  arguments: [boardArgument()],
  options: optionsOf('changes', ['cursor']).map((option) =>
    Object.assign(option, { description: 'A clock to start after; default now' }),
  ),
  async run(options) {
    const connection = await connect(options)
    const { id, title, clock } = await namedBoard(connection, options)
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit())
    let since = fieldsGiven('changes', options).since ?? clock
    warn(`Watching ${quote(title)} from clock ${String(since)}.`)

    for (let isAway = false; ;) {
      try {
        const call = await reconnected(connection)
        const page = await call('changes', { board: id, since: since as number })
        for (const change of page.changes) printJson({ board: id, ...change })
        since = page.clock
        isAway = false
        if (page.cursor) continue
      } catch (error) {
        if (failureOf(error).exit !== 'unreachable') throw error
        if (!isAway) warn('The server does not answer. Waiting for it.')
        isAway = true
      }
      await sleep(INTERVAL)
    }
  },
}
