import { spawnSync } from 'node:child_process'
import { Failure } from '../failure.ts'

export interface GitResult {
  /** Null if git is not installed. */
  status: number | null
  output: Buffer
  error: string
}

export function runGit(folder: string, args: string[], input?: string): GitResult {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd: folder,
    input,
    maxBuffer: Infinity,
  })
  return {
    status,
    output: stdout,
    error: error ? `git cannot be run (${error.message})` : stderr.toString().trim(),
  }
}

/** git's output, split at the NULs that `-z` gives. Returns undefined if git is missing or fails, as it does outside a repository. */
export function tryGit(folder: string, ...args: string[]): string[] | undefined {
  const { status, output } = runGit(folder, args)
  return status === 0 ? output.toString().replace(/\n$/, '').split('\0').filter(Boolean) : undefined
}

export function git(folder: string, ...args: string[]): Buffer {
  const { status, output, error } = runGit(folder, args)
  if (status === 0) return output
  throw new Failure('failed', `git: ${error.split('\n')[0]!.replace(/^(fatal|error): /, '')}`)
}

export function requireRepository(folder: string): void {
  if (!tryGit(folder, 'rev-parse', '--git-dir'))
    throw new Failure('failed', `${folder} is not in a git repository.`)
}

/** A path as git is to take it, even if it has a `*` or a leading `:`. */
export const literal = (path: string): string => `:(literal)${path}`
