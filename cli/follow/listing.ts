import { globSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { Failure } from '../failure.ts'
import { tryGit } from '../git/run.ts'

/** What was named on the command line, as absolute paths. */
export interface Roots {
  folders: string[]
  /** A file that is renamed within its folder is added here. */
  files: Set<string>
}

export interface Found {
  /** Relative to the project, with forward slashes. */
  path: string
  absolute: string
  size: number
  /** Identifies the file across renames. An inode number alone would not do, since the next new file reuses it. */
  identity: string
  /** Changes whenever the file is written. */
  stamp: string
}

/**
 * Names to skip in a followed folder: hidden files, packages, editors' temporary files, and drawings, since a
 * board that held its own file would never stop changing.
 */
export const isLeftOut = (name: string): boolean =>
  /^(\..*|node_modules|__pycache__|4913|#.*#)$|(~|\.(tmp|temp)([.-]?[\d.a-f]*)|\.(swp|swx|bak|crswap|tldr)|___jb_\w+___)$/.test(
    name,
  )

export const pathIn = (root: string, absolute: string): string =>
  relative(root, absolute).replaceAll(sep, '/')

export function rootsOf(paths: string[]): Roots {
  const roots: Roots = { folders: [], files: new Set() }
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (stats?.isDirectory()) roots.folders.push(realpathSync(path))
    else if (stats?.isFile()) roots.files.add(join(realpathSync(dirname(resolve(path))), basename(path)))
    else throw new Failure('failed', `There is no file or folder ${path}.`)
  }
  return roots
}

/** A folder that is named is followed even if git ignores the whole of it. */
const listedByGit = (folder: string, ...flags: string[]): string[] | undefined =>
  tryGit(folder, 'check-ignore', '.')
    ? undefined
    : tryGit(folder, 'ls-files', '-z', '--others', '--exclude-standard', ...flags)

export const ignoredIn = (folder: string): string[] =>
  (listedByGit(folder, '--ignored', '--directory') ?? [])
    .filter((name) => name.endsWith('/'))
    .map((name) => resolve(folder, name))

function filesIn(folder: string): string[] {
  const names =
    listedByGit(folder, '--cached') ??
    globSync('**', { cwd: folder, exclude: (name) => isLeftOut(basename(name)) })
  return names.filter((name) => !name.split(/[\\/]/).some(isLeftOut)).map((name) => join(folder, name))
}

/** The file at a path, if any. A symbolic link counts only if it was named explicitly, since it may lead anywhere. */
export function find(root: string, absolute: string, isNamed = false): Found[] {
  try {
    const stats = (isNamed ? statSync : lstatSync)(absolute)
    if (!stats.isFile()) return []
    const identity = `${stats.dev} ${stats.ino} ${stats.birthtimeMs}`
    return [
      {
        path: pathIn(root, absolute),
        absolute,
        size: stats.size,
        identity,
        stamp: `${identity} ${stats.size} ${stats.ctimeMs}`,
      },
    ]
  } catch {
    // It has gone since it was listed.
    return []
  }
}

export function list(root: string, { folders, files }: Roots): Map<string, Found> {
  const found = [
    ...folders
      .flatMap(filesIn)
      .toSorted()
      .flatMap((file) => find(root, file)),
    ...[...files].flatMap((file) => find(root, file, true)),
  ]
  return new Map(found.map((file) => [file.path, file]))
}

export const isUnder = (folder: string, absolute: string): boolean => absolute.startsWith(join(folder, sep))
