import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import type { z } from 'zod'
import { Failure } from './failure.ts'

export function textOf(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Failure('failed', `${name} is not UTF-8 text. Save it again with the encoding UTF-8.`)
  }
}

export function jsonOf(text: string, name: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    const marker = text.split('\n').findIndex((line) => /^(<{7}|={7}|>{7})/.test(line))
    const cause =
      marker >= 0
        ? `has a merge conflict at line ${marker + 1}. Resolve it, or take one side with git checkout --ours or --theirs.`
        : text.trim()
          ? `is not valid JSON: ${(error as Error).message}.`
          : 'is empty.'
    throw new Failure('failed', `${name} ${cause}`)
  }
}

/** Writes atomically: a reader sees the old file or the new one, even if this process is killed. */
export function writeWhole(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = join(dirname(path), `.drawroom-${process.pid}.tmp`)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(draft, content, { flush: true, mode })
  renameSync(draft, path)
}

/** Reads one of the command's own JSON state files. None is essential, so a damaged one counts as missing. */
export function readNote<Note>(path: string, schema: z.ZodType<Note>): Note | undefined {
  if (!existsSync(path)) return undefined
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch {
    return undefined
  }
}

export const writeNote = (path: string, note: unknown): void => writeWhole(path, JSON.stringify(note), 0o600)
