import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Argument, Option } from 'commander'
import type { Client } from '../../protocol/client.ts'
import type { ChatLine } from '../../protocol/operations/fairies.ts'
import type { Message } from '../../protocol/operations/steering/messages.ts'
import { isProblem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { boardToChange, namedBoard } from '../current-board.ts'
import { Failure } from '../failure.ts'
import { connectAndSync, saveChanged } from '../mirror/sync-now.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

const POLL = 300

/** The fairy that is named, or else one that is made for this prompt alone. */
async function fairyFor(
  call: Client,
  board: string,
  named: string | undefined,
): Promise<{ id: string; name: string }> {
  if (!named) return call('createFairy', { board })
  const found = (await call('listFairies', { board })).fairies.find(({ id, name }) =>
    [id, name.toLowerCase()].includes(named.toLowerCase()),
  )
  if (!found) throw new Failure('failed', `The board has no fairy ${quote(named)}.`)
  const { stoppedBy } =
    (await call('listAgents', { board })).agents.find(({ name }) => name === found.name) ?? {}
  if (stoppedBy)
    throw new Failure(
      'denied',
      `${quote(stoppedBy)} has stopped ${quote(found.name)}. A person can resume it on the board.`,
    )
  return found
}

/** Shows each tool call as it is made, until the message has its outcome. */
async function watch(
  call: Client,
  board: string,
  fairy: string,
  after: number,
  sent: string,
  show: (line: ChatLine) => void,
): Promise<{ status: string; answer?: Message }> {
  for (;;) {
    const { messages } = await call('listMessages', { board, limit: 200 })
    const { status = 'failed' } = messages.find(({ id }) => id === sent) ?? {}
    for (const line of (await call('fairyChat', { board, id: fairy, after })).lines) {
      after = line.n
      if (line.kind === 'tool') show(line)
    }
    if (status === 'done' || status === 'failed')
      return { status, answer: messages.find(({ replyTo }) => replyTo === sent) }
    await sleep(POLL)
  }
}

export const prompt: Definition<{ text: string; out?: string; fairy?: string }> = {
  name: 'prompt',
  description: 'Have a fairy do one request, with no browser. It needs a model on the server.',
  arguments: [new Argument('<text>', 'What to draw or change')],
  options: [
    new Option(
      '--out <file>',
      'Write a picture of the result: an SVG if the name ends in .svg, or else a PNG',
    ),
    new Option(
      '--fairy <name>',
      'Ask this fairy, which remembers; default a new one, which is removed afterwards',
    ),
  ],
  async run(options) {
    const connection = await connectAndSync(options)
    const { call } = connection
    const { id: board, url } = await namedBoard(connection, options, boardToChange)
    const fairy = await fairyFor(call, board, options.fairy).catch((error: unknown) => {
      throw isProblem(error, 'not_configured')
        ? Object.assign(new Failure('failed', error.message), { code: error.code })
        : error
    })
    const leave = async (): Promise<unknown> => options.fairy ?? call('removeFairy', { board, id: fairy.id })
    // Remove a temporary fairy on Ctrl-C, or it would go on using tokens.
    process.once('SIGINT', () => void leave().finally(() => process.exit(130)))

    const after = (await call('fairyChat', { board, id: fairy.id })).lines.at(-1)?.n ?? 0
    const { id } = await call('sendMessage', { board, to: fairy.name, text: options.text })
    const show = ({ tool, input, text, change }: ChatLine): void =>
      report(options, { tool, input, reply: text, change }, `${tool}: ${text.split('\n')[0]}`)
    const { status, answer } = await watch(call, board, fairy.id, after, id, show)
    const page = (await call('listAgents', { board })).agents.find(({ name }) => name === fairy.name)?.cursor
      ?.page
    if (answer?.deliveries.length) await call('inbox', { board, ack: [answer.id], limit: 0 })
    await leave()
    await saveChanged(connection, board)
    if (status === 'failed')
      throw new Failure('failed', answer?.text ?? `${fairy.name} was ended before it had finished.`)

    const { out } = options
    if (out)
      writeFileSync(
        out,
        await (await call('export', { board, page, format: /\.svg$/i.test(out) ? 'svg' : 'png' })).bytes(),
      )
    report(
      options,
      { answer: answer?.text, board, url, file: out && resolve(out) },
      [answer?.text, url, out && `Wrote ${out}`].filter(Boolean).join('\n'),
    )
  },
}
