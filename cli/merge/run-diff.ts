import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, extname, join } from 'node:path'
import type { Client } from '../../protocol/client.ts'
import { quote } from '../../protocol/wording.ts'
import { connect } from '../connection.ts'
import { Failure, failureOf } from '../failure.ts'
import { formatOf } from '../formats.ts'
import { git, requireRepository, tryGit } from '../git/run.ts'
import { drawingInGit } from '../git/unmerged.ts'
import { type Drawing, parseDrawing, summaryOf } from '../mirror/drawing.ts'
import { stemOf } from '../mirror/folder.ts'
import { syncIfRunning } from '../mirror/sync-now.ts'
import type { Options } from '../options.ts'
import { findProject } from '../project.ts'
import { SCRATCH_TITLE } from '../scratch.ts'
import { print, report } from '../terminal.ts'
import { describeChanges } from './describe-changes.ts'
import { NO_DRAWING, upToDate } from './up-to-date.ts'

export interface DiffOptions {
  revisions?: string[]
  output?: string
  staged?: boolean
}

interface Change {
  file: string
  /** Its name before, if that was another. */
  from?: string
  earlier: Drawing
  later: Drawing
}

const BOARDS = ':(glob)boards/*.tldr'

function drawingAt(path: string, name: string): Drawing {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0)
  return bytes.length > 0 ? upToDate(parseDrawing(bytes, name), name) : NO_DRAWING
}

function changesIn(root: string, { revisions = [], staged }: DiffOptions): Change[] {
  const args = [
    'diff',
    '--raw',
    '-z',
    '--no-abbrev',
    '--relative',
    '--find-renames',
    ...(staged ? ['--staged'] : []),
    '--end-of-options',
  ]
  const fields = git(root, ...args, ...revisions, '--', BOARDS)
    .toString()
    .split('\0')
  const changes: Change[] = []
  while (fields.length > 1) {
    const [, , before, after, status] = fields.shift()!.split(' ') as [string, string, string, string, string]
    const from = status.startsWith('R') ? fields.shift() : undefined
    const file = fields.shift()!
    // git names no blob for a file in the working folder.
    const stored = (blob: string): Drawing | undefined =>
      /^0+$/.test(blob) ? undefined : upToDate(drawingInGit(root, blob, file), file)
    if (status !== 'U')
      changes.push({
        file,
        from,
        earlier: stored(before) ?? NO_DRAWING,
        later: status === 'D' ? NO_DRAWING : (stored(after) ?? drawingAt(join(root, file), file)),
      })
  }
  const isToWorkingFolder = !staged && revisions.length < 2 && !/\.\.|\^!$/.test(revisions[0] ?? '')
  const untracked =
    (isToWorkingFolder && tryGit(root, 'ls-files', '-z', '--others', '--exclude-standard', '--', BOARDS)) ||
    []
  return [
    ...changes,
    ...untracked.map((file) => ({ file, earlier: NO_DRAWING, later: drawingAt(join(root, file), file) })),
  ]
}

function textOf({ file, from, earlier, later }: Change, lines: string[]): string {
  const { title } = summaryOf(later === NO_DRAWING ? earlier : later)
  const fate =
    earlier === NO_DRAWING ? ' is new' : later === NO_DRAWING ? ' is deleted' : from ? ` was ${from}` : ''
  return [`${file}${title ? ` ${quote(title)}` : ''}${fate}`, ...lines].join('\n')
}

/** The server pictures a change as it does one since a snapshot, on a board that lasts only for that. */
async function pictureOf(
  call: Client,
  { earlier, later }: Change,
  format: 'png' | 'svg',
): Promise<Uint8Array> {
  const { id: board } = await call('createBoard', { title: SCRATCH_TITLE })
  const load = (drawing: Drawing): Promise<unknown> => {
    const records = drawing.records.filter(({ typeName }) => typeName !== 'document')
    return call('import', {
      board,
      name: 'board.tldr',
      replace: true,
      file: new Blob([JSON.stringify({ ...drawing, records })]),
    })
  }
  try {
    await load(earlier)
    await call('takeSnapshot', { board, name: 'Before' })
    await load(later)
    return await (await call('export', { board, format, compare: 'Before' })).bytes()
  } finally {
    await call('deleteBoard', { board })
  }
}

export async function runDiff(options: Options & DiffOptions): Promise<void> {
  const { output, board, revisions = [] } = options
  const format = output && formatOf(output)
  if (output && format !== 'png' && format !== 'svg')
    throw new Failure('usage', '--output takes a name that ends in .png or .svg.')
  if (revisions.length > 2) throw new Failure('usage', 'Give two revisions at most.')
  const project = findProject(options)
  requireRepository(project.root)
  await syncIfRunning(project)
  const isChosen = ({ earlier, later }: Change): boolean =>
    !board || [earlier, later].map(summaryOf).some(({ id, title }) => id === board || title === board)
  const changes = changesIn(project.root, options)
    .filter(isChosen)
    .map((change) => ({
      ...change,
      lines: describeChanges(change.earlier, change.later),
      picture: undefined as string | undefined,
    }))
    .filter(({ lines, from }) => lines.length > 0 || from)

  const connection =
    output && changes.length > 0 ? await connect({ ...options, url: undefined, token: undefined }) : undefined
  for (const change of connection ? changes : []) {
    const ending = extname(output!)
    change.picture =
      changes.length === 1
        ? output!
        : `${output!.slice(0, -ending.length)}-${stemOf(basename(change.file))}${ending}`
    writeFileSync(change.picture, await pictureOf(connection!.call, change, format as 'png'))
  }
  const texts = changes.map((change) =>
    textOf(change, [...change.lines, ...(change.picture ? [`Wrote ${change.picture}`] : [])]),
  )
  const boards = changes.map(({ file, from, lines, picture }) => ({ file, from, changes: lines, picture }))
  report(options, { boards }, texts.join('\n\n') || 'No board has changed.')
}

/** git stops at a driver that fails, so a file that cannot be read is only reported. */
export function runDiffDriver({ words, list }: { words: string[]; list?: boolean }): void {
  const [name, before, , , after, , , renamed] = words as [string, ...(string | undefined)[]]
  try {
    if (list)
      return print(
        describeChanges(NO_DRAWING, drawingAt(name, 'The board'))
          .map((line) => line.replace(/^\+ /, ''))
          .join('\n'),
      )
    if (!before) return print(`${name} has a merge conflict.`)
    const change = {
      file: renamed ?? name,
      from: renamed && name,
      earlier: drawingAt(before, name),
      later: drawingAt(after!, name),
    }
    print(textOf(change, describeChanges(change.earlier, change.later)))
  } catch (error) {
    print(failureOf(error).message)
  }
}
