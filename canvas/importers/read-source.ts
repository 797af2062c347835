import type { SourceFormat } from '../../protocol/file-formats.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { iconNamesOf } from '../../shapes/icons/names.ts'
import type { Graph } from '../mermaid/diagram.ts'
import { type FontLoader, loadedJson, withFonts } from '../text/fonts.ts'
import { readCompose } from './compose.ts'
import { readDot } from './dot/read.ts'
import { Omissions, unreadable } from './foreign-drawing.ts'
import { readKubernetes } from './kubernetes.ts'
import { readSql } from './sql/read.ts'

const READERS = { dot: readDot, sql: readSql, compose: readCompose, kubernetes: readKubernetes }

/** Reads a text as a graph for us to lay out, or throws a `Problem` that says what is wrong with it. */
export async function readSource(format: SourceFormat, text: string, fonts: FontLoader): Promise<Graph> {
  // A dump is mostly rows, which are skipped unparsed.
  if (format !== 'sql' && text.length > 10 * LIMITS.mermaidLength)
    throw new Problem('too_large', `A file of diagrams is ${10 * LIMITS.mermaidLength} characters at most.`)
  const icons =
    format === 'compose' || format === 'kubernetes'
      ? await withFonts(fonts, () => iconNamesOf(loadedJson))
      : undefined
  // A word such as `app` or `server` would match some general icon that says nothing true.
  const findIcon = (names: string[]): string | undefined =>
    names.map((name) => icons?.find(name)).find((id) => id && /^(logos|k8s)\//.test(id))
  const omissions = new Omissions()
  const graph = READERS[format](text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '), omissions, findIcon)
  if (graph.shapes.length === 0) throw unreadable('The file has nothing to draw.')
  return { ...graph, notes: new Set(omissions.notes) }
}
