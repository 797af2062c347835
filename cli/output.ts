import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { Option } from 'commander'
import { Failure } from './failure.ts'
import { print, report } from './terminal.ts'

export const outputOption = (): Option =>
  new Option('-o, --output <file>', 'The file to write; default standard output')

/** Writes an operation's file where the user asked for it. */
export async function deliver(file: Blob, options: { output?: string; json?: boolean }): Promise<void> {
  const { output = '-' } = options
  if (output !== '-') {
    writeFileSync(output, await file.bytes())
    return report(options, { file: resolve(output), type: file.type, bytes: file.size }, `Wrote ${output}`)
  }
  if (options.json) throw new Failure('usage', 'With --json, name the file to write with --output.')
  if (!process.stdout.isTTY) return void process.stdout.write(await file.bytes())
  if (file.type === 'image/png')
    throw new Failure('usage', 'A PNG is not text. Name the file to write with --output.')
  print(await file.text())
}
