import { existsSync, mkdirSync, readdirSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { Failure } from './failure.ts'
import { readNote, writeNote } from './files.ts'
import { isClaimed } from './server/claim.ts'

export interface Project {
  root: string
  /** The folder for the server's storage and the command's state files. */
  data: string
}

export interface ProjectOptions {
  project?: string
  data?: string
  /** Where to look for the project, for an adapter that runs inside another program. */
  cwd?: string
}

const DATA = '.drawroom'

export const ownDataOf = (root: string): string => join(root, DATA)

const pointerOf = (root: string): string => join(ownDataOf(root), 'elsewhere.json')

/** Whether a folder is the root, home or temporary folder. These hold many projects, so none counts as one. */
export const isShared = (folder: string): boolean =>
  folder === dirname(folder) ||
  [homedir(), tmpdir()].some((shared) => existsSync(shared) && realpathSync(shared) === folder)

function rootAround(start: string): string {
  const folders: string[] = []
  for (let folder = start; !isShared(folder); folder = dirname(folder)) folders.push(folder)
  const nearestWith = (...names: string[]): string | undefined =>
    folders.find((folder) => names.some((name) => existsSync(join(folder, name))))
  // In a repository of many packages, the repository is the project.
  return nearestWith(DATA, nearestWith('.git') ? '.git' : 'package.json') ?? start
}

export function findProject({ project, data, cwd = '.' }: ProjectOptions): Project {
  if (project && !statSync(project, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure('usage', `--project: there is no folder ${resolve(project)}.`)
  const root = project ? realpathSync(project) : rootAround(realpathSync(cwd))
  if (data) return { root, data: resolve(data) }
  const own = ownDataOf(root)
  const elsewhere = readNote(pointerOf(root), z.object({ data: z.string(), root: z.literal(root) }))?.data
  return { root, data: elsewhere && !isClaimed(own) && isClaimed(elsewhere) ? elsewhere : own }
}

/** Makes a data folder that git ignores, for it holds credentials. A `--data` folder with other things in it is left as it is. */
export function makeDataFolder(data: string): void {
  mkdirSync(data, { recursive: true, mode: 0o700 })
  const names = readdirSync(data)
  const isOurs = names.length === 0 || basename(data) === DATA
  if (isOurs && !names.includes('.gitignore')) writeFileSync(join(data, '.gitignore'), '*\n')
}

/** Lets the project's other commands find a server that was given `--data`, for as long as it runs. */
export function pointTo({ root, data }: Project): void {
  if (data === ownDataOf(root)) return
  makeDataFolder(ownDataOf(root))
  // Store the root too, so that a copy of the project ignores this pointer.
  writeNote(pointerOf(root), { root, data })
}
