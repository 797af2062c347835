import { join } from 'node:path'
import { parseSource } from '../../protocol/links.ts'
import type { Output } from '../../protocol/operations.ts'
import { clip } from '../../protocol/wording.ts'
import { failureOf } from '../failure.ts'
import { excerptAt } from './excerpt.ts'
import { ProjectFiles } from './project-files.ts'

const SHOWN = { lines: 24, length: 200 }

/** The start of the code that a link leads to, for a person who points at it in a local tab. */
export function previewOf(root: string, link: string): Output<'previewSource'> {
  const place = parseSource(link)
  if (!place) return {}
  try {
    const { text = '', line } = excerptAt(new ProjectFiles(root), place)
    const lines = text.split('\n', SHOWN.lines).map((each) => clip(each, SHOWN.length))
    return { source: { text: lines.join('\n'), line, file: join(root, place.path) } }
  } catch (error) {
    return { fault: failureOf(error).message }
  }
}
