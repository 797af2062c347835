import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { failureOf } from '../failure.ts'
import type { Project } from '../project.ts'
import { parseDrawing, summaryOf, summarySchema } from './drawing.ts'

const FOLDER = 'boards'
const EXTENSION = '.tldr'

export const fileSchema = z.object({
  name: z.string(),
  /** Changes whenever the file is written. */
  stamp: z.string(),
  summary: summarySchema.optional(),
  /** Why it cannot be loaded. */
  fault: z.string().optional(),
})

export type BoardFile = z.infer<typeof fileSchema>

export const folderOf = ({ root }: Project): string => join(root, FOLDER)
export const pathOf = (project: Project, name: string): string => join(folderOf(project), name)
/** For messages. */
export const shown = (name: string): string => `${FOLDER}/${name}`
export const stemOf = (name: string): string => name.slice(0, -EXTENSION.length)

export function stampOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeNs}`
}

/** The folder's drawings. Those that are `known` and have not been written since are not read again. */
export function readFolder(project: Project, known: BoardFile[]): BoardFile[] {
  if (!existsSync(folderOf(project))) return []
  return readdirSync(folderOf(project), { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(EXTENSION) && !entry.name.startsWith('.'))
    .map(({ name }) => name)
    .toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1))
    .flatMap((name) => {
      const path = pathOf(project, name)
      const stamp = stampOf(path)
      if (!stamp) return []
      const same = known.find((file) => file.name === name && file.stamp === stamp)
      try {
        return same ?? { name, stamp, summary: summaryOf(parseDrawing(readFileSync(path), shown(name))) }
      } catch (error) {
        return { name, stamp, fault: failureOf(error).message }
      }
    })
}

/** Letters and digits alone, in one case, so that it is one name on every system and harmless in a shell. */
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
