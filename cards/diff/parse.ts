import { parsePatch, type StructuredPatch } from 'diff'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'

export interface DiffLine {
  sign: '+' | '-' | ' '
  code: string
  old?: number
  new?: number
}

export interface DiffFile {
  name: string
  /** Whether the file is new, deleted, renamed or binary. */
  fate?: string
  hunks: DiffLine[][]
  added: number
  removed: number
}

const HUNK = /^@@(?: -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@|(?!@))/

/**
 * Models and people write hunks whose counts are wrong, or missing. As `git apply --recount` does, this counts
 * the lines again; a hunk whose header is true is left alone.
 */
export function recount(text: string): { text: string; recounted: number[] } {
  const lines = text.replace(/\n+$/, '').split('\n')
  const startsPart = (i: number): boolean =>
    /^(@@|diff |Index: |Only in )/.test(lines[i]!) ||
    lines[i] === '-- ' ||
    (lines[i]!.startsWith('--- ') && !!lines[i + 1]?.startsWith('+++ '))
  const recounted: number[] = []
  let next = [1, 1]
  for (let at = 0; at < lines.length; at++) {
    if (lines[at]!.startsWith('@@@'))
      throw new Problem(
        'bad_input',
        `line ${at + 1}: this is a merge's combined diff. Give its diff against one parent.`,
      )
    if (lines[at]!.startsWith('+++ ')) next = [1, 1]
    const header = HUNK.exec(lines[at]!)
    if (!header) continue
    const [, oldStart = next[0], oldLines = 1, newStart = next[1], newLines = 1] = header
    const end =
      (header[1] && statedEnd(lines, at, Number(oldLines), Number(newLines), startsPart)) || undefined
    let last = end ?? at + 1
    if (!end) {
      while (last < lines.length && !startsPart(last)) last++
      while (last > at + 1 && lines[last - 1] === '') last--
    }
    const body = lines.slice(at + 1, last)
    const stray = body.findIndex((line) => !/^([ +\\-]|$)/.test(line))
    if (stray >= 0)
      throw new Problem(
        'bad_input',
        `line ${at + stray + 2}: ${quote(body[stray]!, 60)} is in a hunk, so it must start with +, - or a space.`,
      )
    const [old, current] = [/^([ -]|$)/, /^([ +]|$)/].map(
      (side) => body.filter((line) => side.test(line)).length,
    ) as [number, number]
    if (!end) {
      recounted.push(at + 1)
      lines[at] =
        `@@ -${oldStart},${old} +${newStart},${current} @@${header[1] ? lines[at]!.slice(header[0].length) : ''}`
    }
    next = [Number(oldStart) + old, Number(newStart) + current]
    at = last - 1
  }
  return { text: recounted.length > 0 ? `${lines.join('\n')}\n` : text, recounted }
}

/** Where a hunk ends, if its header's counts are true. */
function statedEnd(
  lines: string[],
  header: number,
  old: number,
  current: number,
  startsPart: (i: number) => boolean,
): number | undefined {
  let at = header + 1
  for (; at < lines.length && (old > 0 || current > 0 || lines[at]!.startsWith('\\')); at++) {
    const sign = lines[at]![0] ?? ' '
    if (!' +-\\'.includes(sign)) return undefined
    if (sign === ' ' || sign === '-') old--
    if (sign === ' ' || sign === '+') current--
  }
  let after = at
  while (lines[after] === '') after++
  const isOver = after === lines.length || startsPart(after) || !/^[ +-]/.test(lines[after]!)
  return old === 0 && current === 0 && isOver ? at : undefined
}

function fileOf(patch: StructuredPatch): DiffFile {
  const { oldFileName = '', newFileName = '' } = patch
  const hasPrefixes = /^(a\/|\/dev\/null$)/.test(oldFileName) && /^(b\/|\/dev\/null$)/.test(newFileName)
  const [from, to] = [oldFileName, newFileName].map((name) =>
    hasPrefixes ? name.replace(/^[ab]\//, '') : name,
  ) as [string, string]
  const isDeleted = patch.isDelete || to === '/dev/null'
  const fates = [
    (patch.isCreate || from === '/dev/null') && 'new',
    isDeleted && 'deleted',
    patch.isRename && `renamed from ${from}`,
    patch.isBinary && 'binary',
  ]
  const hunks = patch.hunks.map(({ oldStart, newStart, lines }) =>
    lines.flatMap((line): DiffLine[] => {
      const sign = line[0] ?? ' '
      if (sign === '\\') return []
      const numbers = {
        old: sign === '+' ? undefined : oldStart++,
        new: sign === '-' ? undefined : newStart++,
      }
      return [{ sign: sign as DiffLine['sign'], code: line.slice(1), ...numbers }]
    }),
  )
  const counted = (wanted: string): number => hunks.flat().filter(({ sign }) => sign === wanted).length
  return {
    name: isDeleted ? from : to,
    fate: fates.filter(Boolean).join(', '),
    hunks,
    added: counted('+'),
    removed: counted('-'),
  }
}

export function parseDiff(text: string): DiffFile[] {
  let patches: StructuredPatch[]
  const { text: counted } = recount(text)
  try {
    patches = parsePatch(counted)
  } catch (error) {
    throw new Problem(
      'bad_input',
      `this is not a whole unified diff. ${(error as Error).message.slice(0, 200)}.`,
    )
  }
  const files = patches.map(fileOf).filter(({ name, hunks }) => name || hunks.length > 0)
  if (files.length > 0 || !text.trim()) return files
  throw new Problem(
    'bad_input',
    `line 1: no hunk follows ${quote(text.trim().split('\n')[0]!, 60)}. Give a unified diff, as \`git diff\` prints it.`,
  )
}
