import { CommanderError } from 'commander'
import { EXIT, failureOf } from './failure.ts'
import { createProgram } from './program.ts'
import { printJson, warn } from './terminal.ts'

export async function main(args: string[]): Promise<void> {
  // Node 22 would call node:sqlite experimental on every run.
  process.removeAllListeners('warning')
  // Exit quietly if the reader closes the pipe, as `head` does.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
    process.exit()
  })

  const program = createProgram()
  try {
    await program.parseAsync(args, { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return
    const { code, message, field, exit } = failureOf(error)
    const command = args.find((arg) => program.commands.some((each) => each.name() === arg))
    // A hook always fails with 1, since an agent's app takes 2 as an order to continue.
    process.exitCode = EXIT[command === 'hook' ? 'failed' : exit].code
    // Commander has printed its own.
    if (!(error instanceof CommanderError)) warn(message)
    if (args.includes('--json')) printJson({ error: { code, detail: message, field } })
  }
}
