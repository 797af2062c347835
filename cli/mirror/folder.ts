import { createHash } from 'node:crypto'
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Problem } from '../../protocol/problem.ts'
import { failureOf } from '../failure.ts'
import type { Project } from '../project.ts'
import { parseDrawing, summaryOf, summarySchema } from './drawing.ts'

const FOLDER = 'boards'
const EXTENSION = '.tldr'

export const fileSchema = z.object({
  name: z.string(),
  /** Changes whenever the file is written. */
  stamp: z.string(),
  /** A hash of its bytes. */
  hash: z.string().default(''),
  summary: summarySchema.optional(),
  /** Why it cannot be loaded. */
  fault: z.string().optional(),
  /** It has git's conflict markers. */
  hasMarkers: z.boolean().optional(),
})

export type BoardFile = z.infer<typeof fileSchema>

export const folderOf = ({ root }: Project): string => join(root, FOLDER)
export const pathOf = (project: Project, name: string): string => join(folderOf(project), name)
/** For messages. */
export const shown = (name: string): string => `${FOLDER}/${name}`
export const HOW_TO_PICK =
  'Pick a side on the board, or for all of them run `drawroom merge --ours` or `--theirs`.'
export const stemOf = (name: string): string => name.slice(0, -EXTENSION.length)

export function stampOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeNs}`
}

export const hashOf = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('hex')
export const hasCode = (error: unknown, code: string): boolean =>
  (error as NodeJS.ErrnoException).code === code
export const justChanged = (name: string): Problem => new Problem('stale', `${shown(name)} has just changed.`)

/** A file that is `known` and has not been written since is not read again. */
export function readFile(project: Project, name: string, known: BoardFile[] = []): BoardFile | undefined {
  const path = pathOf(project, name)
  const stamp = stampOf(path)
  const same = known.find((file) => file.name === name && file.stamp === stamp)
  if (!stamp || same) return same
  const file: BoardFile = { name, stamp, hash: '' }
  try {
    const bytes = readFileSync(path)
    file.hash = hashOf(bytes)
    file.hasMarkers = bytes.includes('\n=======') || undefined
    return { ...file, summary: summaryOf(parseDrawing(bytes, shown(name))) }
  } catch (error) {
    return hasCode(error, 'ENOENT') ? undefined : { ...file, fault: failureOf(error).message }
  }
}

/** The file's bytes, as they were when this pass read it. Fails as `stale` if they have changed. */
export function bytesOf(project: Project, file: BoardFile): Uint8Array {
  try {
    const bytes = readFileSync(pathOf(project, file.name))
    if (hashOf(bytes) === file.hash) return bytes
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error
  }
  // The next pass reads it again, even if the file system's clock is too coarse to show the write.
  file.stamp = ''
  throw justChanged(file.name)
}

export function readFolder(project: Project, known: BoardFile[]): BoardFile[] {
  if (!existsSync(folderOf(project))) return []
  return readdirSync(folderOf(project), { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(EXTENSION) && !entry.name.startsWith('.'))
    .map(({ name }) => name)
    .toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1))
    .flatMap((name) => readFile(project, name, known) ?? [])
}

/** Only lower-case letters, digits and hyphens, so that the name works on every system and is harmless in a shell. */
function slugOf(title: string): string {
  const words =
    title
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []
  const slug = Array.from(words.join('-')).slice(0, 50).join('').replace(/-$/, '')
  return /^(|con|prn|aux|nul|com\d|lpt\d)$/.test(slug) ? `${slug}-board`.replace(/^-/, '') : slug
}

export const isNamedAfter = (name: string, title: string): boolean =>
  [stemOf(name), stemOf(name).replace(/-\d+$/, '')].includes(slugOf(title))

export function nameFor(title: string, isFree: (name: string) => boolean): string {
  for (let n = 1; ; n++) {
    const name = `${slugOf(title)}${n > 1 ? `-${n}` : ''}${EXTENSION}`
    if (isFree(name)) return name
  }
}
