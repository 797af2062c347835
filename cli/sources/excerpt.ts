import { isUtf8 } from 'node:buffer'
import { type SourcePlace, sourceText } from '../../protocol/links.ts'
import type { Stamp } from '../../protocol/metadata.ts'
import { Failure } from '../failure.ts'
import { textOf } from '../files.ts'
import { findSymbol } from './find-symbol.ts'
import type { ProjectFiles } from './project-files.ts'
import { findAgain, linesAt, printOf, type Range, traceOf } from './stamps.ts'

/** The part of a file that a link leads to. */
export interface Excerpt {
  /** The link to where it is now. */
  link: string
  /** Undefined for a file that is not text. */
  text?: string
  line: number
  stamp: Stamp
}

function linesOf(bytes: Buffer, path: string): string[] | undefined {
  const isText = bytes[0]! >= 0xfe || (isUtf8(bytes) && !bytes.includes(0))
  return isText
    ? textOf(bytes, path)
        .replace(/(\r\n?|\n)$/, '')
        .split(/\r\n?|\n/)
    : undefined
}

/** Fails with a message if the file, the lines or the symbol is gone. With a `stamp`, lines are followed to where they have moved. */
export function excerptAt(files: ProjectFiles, place: SourcePlace, stamp?: Stamp): Excerpt {
  const { path, symbol, lines: given } = place
  const bytes = files.read(path)
  if (!bytes) throw new Failure('failed', `there is no file ${path}.`)
  const text = linesOf(bytes, path)
  // Code in another encoding still has its lines and its names.
  const lines = text ?? bytes.toString('latin1').split(/\r?\n/)
  const range: Range | undefined = symbol
    ? findSymbol(lines, symbol, path)
    : given
      ? findAgain(stamp, lines, given)
      : [1, lines.length]
  if (!range)
    throw new Failure(
      'failed',
      symbol
        ? `${path} defines no ${symbol}.`
        : `the lines ${sourceText(place)} are gone. The file has ${lines.length}.`,
    )
  const link = sourceText({ ...place, lines: given && range })
  const own = linesAt(lines, range)
  return {
    link,
    text: text && own.join('\n'),
    line: range[0],
    stamp: { link, print: printOf(own), ...(given && traceOf(lines, range)) },
  }
}
