import type { CardBlock } from './blocks.ts'

const LETTER = /\p{L}/u
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u

function firstLetterOf(blocks: CardBlock[]): string | undefined {
  for (const block of blocks) {
    // An alert's title is ours, and is in English.
    const inner = block.type === 'box' ? block.blocks.slice(block.look === 'quote' && block.tone ? 1 : 0) : []
    const letter =
      block.type === 'text'
        ? LETTER.exec(block.spans.map(({ text }) => text).join(''))?.[0]
        : firstLetterOf(block.type === 'list' ? block.items.flatMap((item) => item.blocks) : inner)
    if (letter) return letter
  }
  return undefined
}

/** A list's markers and a quote's bar are on the side where its text starts. */
export const directionOf = (block: CardBlock): 'ltr' | 'rtl' =>
  RIGHT_TO_LEFT.test(firstLetterOf([block]) ?? '') ? 'rtl' : 'ltr'
