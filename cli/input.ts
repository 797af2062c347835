import { readFileSync, statSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { isRecord } from '../protocol/json-schema.ts'
import { Failure } from './failure.ts'
import { jsonOf, textOf } from './files.ts'

/** A file's bytes, or with `-` those of standard input. */
export async function bytesOf(file: string): Promise<Uint8Array<ArrayBuffer>> {
  if (file === '-') return new Uint8Array(await buffer(process.stdin))
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats) throw new Failure('failed', `There is no file ${file}.`)
  if (stats.isDirectory()) throw new Failure('failed', `${file} is a folder. Name a file.`)
  return readFileSync(file)
}

/** An operation's input, from JSON on the command line, in a file or on standard input. */
export async function inputOf(source: string): Promise<Record<string, unknown>> {
  const isInline = /^\s*[{[]/.test(source) && !source.endsWith('.json')
  const name = isInline || source === '-' ? 'The input' : source
  const input = jsonOf(isInline ? source : textOf(await bytesOf(source), name), name)
  if (isRecord(input)) return input
  throw new Failure('failed', `${name} must be a JSON object.`)
}
