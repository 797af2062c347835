import { isUtf8 } from 'node:buffer'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeWhole } from '../files.ts'
import type { Project } from '../project.ts'
import { parseDrawing, type Drawing } from './drawing.ts'
import { removeUnusedMedia, withMediaEmbedded, withMediaShared } from './media.ts'

/** The event that replaced a version. */
type Cause = 'save' | 'force' | 'load' | 'delete'

export interface Version {
  file: string
  /** When it was replaced. */
  at: string
  before: Cause
}

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-before-(save|force|load|delete)\.tldr$/
const RECENT = 20
const MOST = 100

const folderOf = ({ data }: Project, board: string): string => join(data, 'versions', board)

/** Newest first. */
export function versionsOf(project: Project, board: string): Version[] {
  const folder = folderOf(project, board)
  return (existsSync(folder) ? readdirSync(folder) : [])
    .toSorted()
    .toReversed()
    .flatMap((name) => {
      const [, hour, minute, second, before] = NAME.exec(name) ?? []
      return before
        ? { file: join(folder, name), at: `${hour}:${minute}:${second}`, before: before as Cause }
        : []
    })
}

/** The versions to delete. Boards are saved every few seconds, so older saves are thinned to the first of each hour. */
export function surplusOf(versions: Version[]): Version[] {
  const saves = versions.filter(({ before }) => before === 'save')
  const hourOf = (version?: Version): string | undefined => version?.at.slice(0, 13)
  const thinned = saves.filter((version, i) => i >= RECENT && hourOf(version) === hourOf(saves[i + 1]))
  return [...thinned, ...versions.filter((version) => !thinned.includes(version)).slice(MOST)]
}

export function keepVersion(
  project: Project,
  board: string,
  before: Cause,
  content: string | Uint8Array,
): string {
  const file = join(
    folderOf(project, board),
    `${new Date().toISOString().replaceAll(':', '-')}-before-${before}.tldr`,
  )
  const folder = folderOf(project, board)
  // A deleted board's file is whole, for whoever takes it elsewhere. One that is not UTF-8 is kept byte for byte.
  const isWhole = before === 'delete' || (typeof content !== 'string' && !isUtf8(content))
  writeWhole(
    file,
    isWhole
      ? content
      : withMediaShared(folder, typeof content === 'string' ? content : Buffer.from(content).toString()),
  )
  const surplus = surplusOf(versionsOf(project, board))
  for (const version of surplus) rmSync(version.file)
  if (surplus.length > 0) removeUnusedMedia(folder)
  return file
}

const baseOf = (project: Project, board: string): string => join(folderOf(project, board), 'base.tldr')

/** Keeps the drawing that a board and its file last agreed on, to merge from if both then change. */
export const keepBase = (project: Project, board: string, text: string): void =>
  writeWhole(baseOf(project, board), withMediaShared(folderOf(project, board), text))

export const hasBase = (project: Project, board: string): boolean => existsSync(baseOf(project, board))

export function readBase(project: Project, board: string): Drawing | undefined {
  try {
    const text = withMediaEmbedded(project, readFileSync(baseOf(project, board), 'utf8'), board)
    return parseDrawing(Buffer.from(text), board)
  } catch {
    // A merge without it marks more conflicts, and loses nothing.
    return undefined
  }
}
