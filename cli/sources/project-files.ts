import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Failure } from '../failure.ts'
import { pathIn } from '../follow/listing.ts'
import { runGit } from '../git/run.ts'

/** The files that a board may lead the command to: those inside the project that git does not ignore. Paths are from its root. */

/** These hold credentials, whatever git is told. */
const PRIVATE = /(^|\/)(\.git|\.drawroom|\.dev\.vars)(\/|$)/i

export function ignoredAmong(root: string, paths: string[]): string[] {
  const { status, output } = runGit(
    root,
    ['check-ignore', '-z', '--no-index', '--stdin'],
    paths.map((path) => `./${path}\0`).join(''),
  )
  const isAnswer = status === 0 || status === 1
  // If git cannot say, as outside a repository, any file might be one that it would ignore.
  if (!isAnswer && existsSync(join(root, '.gitignore'))) return paths
  const ignored = new Set(isAnswer ? output.toString().split('\0') : [])
  return paths.filter(
    (path) =>
      ignored.has(`./${path}`) || PRIVATE.test(path) || (!isAnswer && /(^|\/)(\.|node_modules\/)/.test(path)),
  )
}

/** Follows symbolic links, in as much of a path as exists. */
function realOf(absolute: string): string {
  return existsSync(absolute)
    ? realpathSync(absolute)
    : join(realOf(dirname(absolute)), absolute.slice(dirname(absolute).length))
}

/** A reader for one job, since it remembers what git said. */
export class ProjectFiles {
  readonly root: string
  private readonly isIgnored = new Map<string, boolean>()

  /** git is asked about all `expected` paths at once. */
  constructor(root: string, expected: string[] = []) {
    this.root = root
    this.askGit(expected.map((path) => this.realPathOf(path)).filter(isInside))
  }

  /** Returns the absolute path, whether or not it exists. */
  allow(path: string): string {
    const real = this.realPathOf(path)
    if (!isInside(real)) throw new Failure('failed', `${path} is outside the project.`)
    if (!this.isIgnored.has(real)) this.askGit([real])
    if (this.isIgnored.get(real))
      throw new Failure('failed', `${path} is not read, since git ignores it or cannot say.`)
    return join(this.root, real)
  }

  /** Returns undefined if there is no such file, and no bytes for a folder. */
  read(path: string): Buffer | undefined {
    if (!existsSync(join(this.root, path))) return undefined
    const absolute = this.allow(path)
    const stats = statSync(absolute)
    if (stats.size > LIMITS.importBytes)
      throw new Failure('failed', `${path} is over the limit of ${megabytes(LIMITS.importBytes)}.`)
    return stats.isFile() ? readFileSync(absolute) : Buffer.alloc(0)
  }

  private realPathOf(path: string): string {
    return pathIn(this.root, realOf(join(this.root, path)))
  }

  private askGit(paths: string[]): void {
    const ignored = new Set(paths.length > 0 ? ignoredAmong(this.root, paths) : [])
    for (const path of paths) this.isIgnored.set(path, ignored.has(path))
  }
}

const isInside = (path: string): boolean => !/^\.\.(\/|$)/.test(path) && !isAbsolute(path)
