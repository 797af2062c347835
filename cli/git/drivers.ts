import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, quote } from 'shell-quote'
import { folderOf } from '../mirror/folder.ts'
import type { Options } from '../options.ts'
import { fromPackage } from '../package-files.ts'
import { findProject, type Project } from '../project.ts'
import { report } from '../terminal.ts'
import { git, requireRepository, tryGit } from './run.ts'

/** Has git merge and compare `.tldr` files with this command. git never takes a command from a commit, so each clone sets its own. */

const ATTRIBUTES = '*.tldr merge=drawroom diff=drawroom'

function wantedConfig(): Record<string, string> {
  // By full paths, since git is often run by a program that has neither npx nor this Node on its PATH.
  const command = quote([process.execPath, fromPackage('dist/cli/bin.js')])
  return {
    'merge.drawroom.name': 'Drawroom boards',
    'merge.drawroom.driver': `${command} merge -- %O %A %B`,
    'diff.drawroom.command': `${command} git-diff --`,
    'diff.drawroom.textconv': `${command} git-diff --list --`,
  }
}

const configAt = (root: string, key: string): string | undefined => tryGit(root, 'config', '--get', key)?.[0]

const hasAttributes = (root: string): boolean =>
  tryGit(root, 'check-attr', '-z', 'merge', 'diff', '--', 'boards/any.tldr')?.filter(
    (word) => word === 'drawroom',
  ).length === 2

export function connectGit(options: Options & { dryRun?: boolean }): void {
  const { root } = findProject(options)
  requireRepository(root)
  const path = join(root, '.gitattributes')
  const config = Object.entries(wantedConfig()).filter(([key, value]) => configAt(root, key) !== value)
  const changes = [
    ...(hasAttributes(root) ? [] : [{ file: '.gitattributes', diff: `+${ATTRIBUTES}` }]),
    ...(config.length > 0
      ? [{ file: '.git/config', diff: config.map(([key, value]) => `+${key} = ${value}`).join('\n') }]
      : []),
  ]
  if (!options.dryRun) {
    const before = existsSync(path) ? readFileSync(path, 'utf8') : ''
    const lineEnd = before.includes('\r\n') ? '\r\n' : '\n'
    if (!hasAttributes(root))
      appendFileSync(path, (/(^|\n)$/.test(before) ? '' : lineEnd) + ATTRIBUTES + lineEnd)
    for (const [key, value] of config) git(root, 'config', '--local', key, value)
  }
  const steps =
    changes[0]?.file === '.gitattributes' && !options.dryRun
      ? ['Commit .gitattributes. Everyone else runs `drawroom connect git` once in their clone.']
      : []
  const lines = changes.map(({ file, diff }) =>
    options.dryRun ? `Would change ${file}\n${diff}` : `Changed ${file}`,
  )
  report(
    options,
    { host: 'git', changes, kept: [], steps },
    [...lines, ...steps].join('\n') || 'git is connected already.',
  )
}

/** What to tell a user whose clone has boards, and would merge them as text. */
export function driverWarning(project: Project): string | undefined {
  const { root } = project
  const isWanted =
    tryGit(root, 'rev-parse', '--git-dir') && (existsSync(folderOf(project)) || hasAttributes(root))
  if (!isWanted) return undefined
  const runs = (key: string): boolean => {
    const paths = parse(configAt(root, key) ?? '').filter(
      (word) => typeof word === 'string' && word.startsWith('/'),
    )
    return configAt(root, key) !== undefined && paths.every((each) => existsSync(each as string))
  }
  if (hasAttributes(root) && runs('merge.drawroom.driver') && runs('diff.drawroom.command')) return undefined
  return "This clone lacks Drawroom's merge and diff drivers, so git treats boards as text. Run `drawroom connect git`."
}
