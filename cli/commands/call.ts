import { basename } from 'node:path'
import { Argument, Option } from 'commander'
import { type Contract, isWrite, takesBoard } from '../../protocol/contract.ts'
import { isOperationName, OPERATION_NAMES, OPERATIONS } from '../../protocol/operations.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import { bytesOf, inputOf } from '../input.ts'
import type { Options } from '../options.ts'
import { connectAndSync, saveChanged } from '../mirror/sync-now.ts'
import { deliver, outputOption } from '../output.ts'
import { resolveReferences } from '../sources/references.ts'
import { report } from '../terminal.ts'
import type { Definition } from './definition.ts'

export const call: Definition<{ operation?: string; input?: string; file?: string; output?: string }> = {
  name: 'call',
  description: 'Run any operation by name, and print its reply as JSON. It never assumes the current board.',
  arguments: [
    new Argument('[operation]', 'Without one, it lists them'),
    new Argument('[input]', 'JSON, a file of it, or - for standard input'),
  ],
  options: [new Option('--file <file>', 'The file, for an operation that takes one'), outputOption()],
  async run(options) {
    const { operation, file } = options
    if (operation === undefined) return listOperations(options)
    if (!isOperationName(operation)) {
      const hint = didYouMean(operation, OPERATION_NAMES)
      throw new Failure(
        'usage',
        `${quote(operation)} is not an operation.${hint} \`drawroom call\` lists them.`,
      )
    }
    const contract: Contract = OPERATIONS[operation]
    if (file && !contract.consumes) throw new Failure('usage', `${operation} takes no file.`)
    if (options.output && !contract.produces) throw new Failure('usage', `${operation} gives no file.`)
    const input: Record<string, unknown> = {
      ...(file && { name: basename(file) }),
      ...(await inputOf(options.input ?? '{}')),
      ...(options.board && { board: options.board }),
      ...(file && { file: new Blob([await bytesOf(file)]) }),
    }
    if (takesBoard(contract) && !input.board) throw new Failure('usage', `${operation} needs --board.`)

    const connection = await connectAndSync(options)
    const resolved = operation === 'draw' ? resolveReferences(connection, input) : undefined
    const reply: unknown = await connection.call(operation, (resolved?.input ?? input) as never)
    await resolved?.afterwards(String(input.board))
    if (isWrite(contract)) await saveChanged(connection, input.board?.toString())
    if (reply instanceof Blob) return deliver(reply, options)
    report(options, reply, JSON.stringify(reply, null, 2))
  },
}

function listOperations(options: Options): void {
  const operations = OPERATION_NAMES.map((name) => ({ name, description: OPERATIONS[name].description }))
  const lines = operations.map(
    ({ name, description }) => `${name.padEnd(16)} ${description.split(/(?<=\.) /)[0]}`,
  )
  const more = `\nFor an operation's input: drawroom call help '{"topic": "NAME"}'`
  report(options, { operations }, [...lines, more].join('\n'))
}
