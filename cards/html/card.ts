import { Parser } from 'htmlparser2'
import { CARDS } from '../../protocol/cards.ts'
import { clip } from '../../protocol/wording.ts'
import { box, note, text } from '../blocks.ts'
import { capturedOr } from '../captured.ts'
import type { Kind } from '../kind.ts'

const MOST_CHARACTERS = 200_000

/** A page's title, and the words that it has before any script runs. */
function wordsOf(html: string): { title: string; words: string } {
  const found = { title: '', words: '' }
  let within = ''
  new Parser({
    onopentag: (name) => void (within = name),
    onclosetag: () => void (within = ''),
    ontext(words) {
      if (within === 'title') found.title += words
      else if (within !== 'script' && within !== 'style') found.words += `${words} `
    },
  }).end(html.slice(0, MOST_CHARACTERS))
  return { title: found.title.trim(), words: found.words.replace(/\s+/g, ' ').trim() }
}

export const kind: Kind = {
  isFlush: true,
  needsBrowser: () => true,
  read({ text: html }) {
    const { title, words } = wordsOf(html)
    return { title, summary: `${html.length} characters${words && `: ${clip(words, 100)}`}`, h: CARDS.html.h }
  },
  blocks: ({ text: html }, setting) =>
    capturedOr(setting, () => [
      box('plain', [
        text('Live HTML page', { bold: true }),
        note('It runs in a browser, and has a picture once a person has seen it.'),
        text(clip(wordsOf(html).words, 600), { tone: 'quiet' }),
      ]),
    ]),
}
