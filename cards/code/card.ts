import { count, quote } from '../../protocol/wording.ts'
import type { Kind } from '../kind.ts'
import { languageOf } from './highlight.ts'
import { linesOf } from './lines.ts'
import { listing, widthFor } from './listing.ts'

export const kind: Kind = {
  isFlush: true,
  read({ text, title, options: { lang } }) {
    const lines = linesOf(text)
    const language = languageOf(lang, title)
    const start = lines.find((line) => line.trim())?.trim()
    return {
      summary: start
        ? `${count(lines.length, 'line')}${language ? ` of ${language}` : ''}: ${start.slice(0, 60)}`
        : '',
      w: text ? widthFor(lines, String(lines.length).length) : undefined,
      repairs:
        lang && !languageOf(lang)
          ? [`the language ${quote(String(lang))} is not known → ${language ?? 'plain text'}`]
          : [],
    }
  },
  blocks: ({ text, title, options }, { lines }) => listing(text, languageOf(options.lang, title), lines),
}
