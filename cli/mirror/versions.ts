import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeWhole } from '../files.ts'
import type { Project } from '../project.ts'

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
  writeWhole(file, content)
  for (const version of surplusOf(versionsOf(project, board))) rmSync(version.file)
  return file
}
