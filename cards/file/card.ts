import { CARDS } from '../../protocol/cards.ts'
import { clip, count } from '../../protocol/wording.ts'
import { box, text } from '../blocks.ts'
import { capturedOr } from '../captured.ts'
import type { Kind } from '../kind.ts'
import { fittedHeight } from '../look.ts'
import type { Options } from '../record.ts'

const PDF_WIDTH = 600

export const pagesOf = ({ pages }: Options): number => Math.max(0, Math.floor(Number(pages))) || 0

export function sizeOfFile(options: Options): string {
  const bytes = Number(options.bytes) || 0
  if (bytes < 1024) return count(bytes, 'byte')
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`
}

function factsOfFile(options: Options): string {
  const size = sizeOfFile(options)
  return pagesOf(options) ? `PDF, ${count(pagesOf(options), 'page')}, ${size}` : size
}

export const kind: Kind = {
  isFlush: true,
  needsBrowser: ({ options }) => pagesOf(options) > 0,
  read: ({ options }) => ({
    summary: factsOfFile(options),
    ...(pagesOf(options)
      ? { w: PDF_WIDTH, h: fittedHeight(PDF_WIDTH * (Number(options.ratio) || 1), true) }
      : { h: CARDS.file.h }),
  }),
  blocks: ({ text: words, options }, setting) =>
    capturedOr(setting, () => [
      box('plain', [text(factsOfFile(options)), ...(words ? [text(clip(words, 6000), {}, 'small')] : [])]),
    ]),
}
