import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Option } from 'commander'
import type { Client } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { GUEST_MARK } from '../../protocol/message-text.ts'
import type { Leased } from '../../protocol/operations/steering/messages.ts'
import { quote } from '../../protocol/wording.ts'
import { connect, reconnected } from '../connection.ts'
import { namedBoard } from '../current-board.ts'
import { Failure, failureOf } from '../failure.ts'
import { filled, wordsOf } from '../pump/command-line.ts'
import { warn } from '../terminal.ts'
import { boardArgument } from './board-argument.ts'
import type { Definition } from './definition.ts'

const WAIT = 25
const RETRY = 1000

export const pump: Definition<{ exec: string; once?: boolean }> = {
  name: 'pump',
  description: "Run a command for each message in an agent's inbox, until Ctrl-C or the command fails.",
  arguments: [boardArgument()],
  options: [
    new Option(
      '--exec <command>',
      'Run with no shell; {message} is the text, as one argument',
    ).makeOptionMandatory(),
    new Option('--once', 'Stop after one message'),
  ],
  async run(options) {
    const words = wordsOf(options.exec)
    if (!options.agent && !options.token)
      throw new Failure('usage', 'Say whose inbox: --agent NAME, or on a hosted server --token.')
    const connection = await connect({ ...options, isAgent: true })
    const { id: board, title } = await namedBoard(connection, options)
    const call: Client = async (name, input) => (await reconnected(connection))(name, input)
    const interrupt = new AbortController()
    let isHandingOff = false
    for (const signal of ['SIGINT', 'SIGTERM'])
      process.on(signal, () => (isHandingOff ? interrupt.abort() : process.exit()))
    warn(`Waiting for messages on ${quote(title)}.`)

    while (!interrupt.signal.aborted) {
      const {
        messages: [message],
        ended,
      } = await retryWhileUnreachable(() => call('inbox', { board, wait: WAIT, limit: 1 }))
      if (ended) return warn("A person ended this agent's session.")
      if (!message) continue
      const { id } = message
      isHandingOff = true
      // A renewal that fails is made up for by the next.
      const renew = (): void => void call('inbox', { board, renew: [id], limit: 0 }).catch(() => {})
      const renewals = setInterval(renew, (LIMITS.leaseSeconds * 1000) / 4)
      const fault = await handOff(words, board, message, interrupt.signal)
      clearInterval(renewals)
      const settle = (): Promise<unknown> =>
        call('inbox', { board, [fault ? 'release' : 'ack']: [id], limit: 0 })
      await retryWhileUnreachable(settle, interrupt.signal)
      isHandingOff = false
      if (fault)
        throw new Failure('failed', `${quote(words[0]!)} ${fault}. The message ${id} is still queued.`)
      if (options.once) return
    }
  },
}

/** Runs the command for one message. Returns what went wrong, if anything did. */
async function handOff(
  words: string[],
  board: string,
  message: Leased,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { id, from, guest, shapes } = message
  const text = guest ? `${GUEST_MARK} ${message.text}` : message.text
  const [program, ...args] = filled(words, { message: text, id, from, board, shapes: shapes.join(',') })
  try {
    const [code, killer] = await once(
      spawn(program!, args, { stdio: ['ignore', 'inherit', 'inherit'], signal }),
      'close',
    )
    return code === 0 ? undefined : `ended with ${String(code ?? killer)}`
  } catch (error) {
    return signal.aborted ? 'was interrupted' : `could not be run (${(error as NodeJS.ErrnoException).code})`
  }
}

/** Waits out a server that is restarting. */
async function retryWhileUnreachable<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await work()
    } catch (error) {
      if (failureOf(error).exit !== 'unreachable' || signal?.aborted) throw error
      if (tries === 0) warn('The server does not answer. Waiting for it.')
      await sleep(RETRY)
    }
  }
}
