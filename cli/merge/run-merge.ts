import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Side } from '../../protocol/conflicts.ts'
import { count } from '../../protocol/wording.ts'
import { EXIT, Failure } from '../failure.ts'
import { pathIn } from '../follow/listing.ts'
import { markResolved, sidesInIndex } from '../git/unmerged.ts'
import { bytesOf } from '../input.ts'
import { type Drawing, parseDrawing, stableText, summaryOf } from '../mirror/drawing.ts'
import { HOW_TO_PICK, pathOf, readFolder } from '../mirror/folder.ts'
import { syncIfRunning } from '../mirror/sync-now.ts'
import type { Options } from '../options.ts'
import { findProject } from '../project.ts'
import { printJson, report, warn } from '../terminal.ts'
import { mergeDrawings, withSidePicked } from './merge-drawings.ts'

export interface MergeOptions {
  files?: string[]
  ours?: boolean
  theirs?: boolean
}

export async function runMerge(options: Options & MergeOptions): Promise<void> {
  const { files = [] } = options
  const side = options.ours ? 'ours' : options.theirs ? 'theirs' : undefined
  if (files.length === 3) return mergeFiles(options, files as [string, string, string], side)
  if (!side) throw new Failure('usage', 'Give BASE OURS THEIRS, or --ours or --theirs to settle conflicts.')
  return settle(options, files, side)
}

async function mergeFiles(
  options: Options,
  [base, ours, theirs]: [string, string, string],
  side: Side | undefined,
): Promise<void> {
  const read = async (file: string, whose: string): Promise<Drawing> =>
    parseDrawing(await bytesOf(file), `${whose} (${file})`)
  const sides = {
    // git gives an empty file if both sides added the board.
    base: (await bytesOf(base)).length > 0 ? await read(base, 'The common ancestor') : undefined,
    ours: await read(ours, 'Our side'),
    theirs: await read(theirs, 'Their side'),
  }
  const merged = mergeDrawings(sides, 'the board')
  const conflicts = side ? [] : merged.conflicts
  writeFileSync(ours, stableText(side ? withSidePicked(merged.drawing, side) : merged.drawing))
  if (options.json) printJson({ conflicts })
  if (conflicts.length === 0) return
  warn([...conflicts, HOW_TO_PICK].join('\n'))
  process.exitCode = EXIT.failed.code
}

async function settle(options: Options, named: string[], side: Side): Promise<void> {
  const project = findProject(options)
  await syncIfRunning(project)
  const conflicted = readFolder(project, []).filter(
    ({ summary, hasMarkers }) => summary?.conflicts ?? hasMarkers,
  )
  const settled: { file: string; conflicts: number }[] = []
  for (const absolute of named.length > 0
    ? named.map((file) => resolve(file))
    : conflicted.map(({ name }) => pathOf(project, name))) {
    const file = pathIn(project.root, absolute)
    const bytes = Buffer.from(await bytesOf(absolute))
    const sides = bytes.includes('\n=======') ? sidesInIndex(project.root, file) : undefined
    const drawing = sides ? mergeDrawings(sides, file).drawing : parseDrawing(bytes, file)
    const { conflicts } = summaryOf(drawing)
    if (!sides && conflicts === 0) continue
    writeFileSync(absolute, stableText(withSidePicked(drawing, side)))
    markResolved(project.root, file)
    settled.push({ file, conflicts })
  }
  await syncIfRunning(project)
  const lines = settled.map(
    ({ file, conflicts }) => `Settled ${count(conflicts, 'conflict')} in ${file} with ${side}.`,
  )
  report(options, { settled }, lines.join('\n') || 'No conflict is marked.')
}
