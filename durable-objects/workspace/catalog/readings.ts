import { formsOf, splitsOf, typosOf, typoStartsOf } from './spellings.ts'
import type { Sieve } from './vocabulary.ts'

/** The ways to read a query, from the strictest to the loosest. */

/** What satisfies one phrase of the query: any of these phrases, whole or with its last word as a prefix. */
export interface Term {
  whole: string[]
  starts: string[]
}

export interface Reading {
  terms: Term[]
  hasTypos?: boolean
}

/** Letters that a word needs for a typo to be looked for. Most shorter words are one letter from several others. */
const TYPO_LENGTH = { always: 5, lastResort: 4 }
/** Only the longest words of a query may have typos, since each costs some hundreds of look-ups. */
const MISSPELT_WORDS = 4

/** Varies the last word of a phrase. */
function varied(phrase: string, vary: (word: string) => string[]): string[] {
  const cut = phrase.lastIndexOf(' ') + 1
  return vary(phrase.slice(cut)).map((word) => phrase.slice(0, cut) + word)
}

/** The phrase written as one word, alone or with a phrase beside it. `road map` is thus satisfied by `roadmap`. */
const compoundsAt = (phrases: string[], i: number): string[] =>
  [phrases.slice(i, i + 1), phrases.slice(i, i + 2), phrases.slice(Math.max(0, i - 1), i + 1)].map((parts) =>
    parts.join('').replaceAll(' ', ''),
  )

export function* readingsOf(phrases: string[], sieve: Sieve, hasFound: () => boolean): Generator<Reading> {
  yield { terms: phrases.map((phrase) => ({ whole: [phrase], starts: [] })) }

  const related = phrases.map((phrase, i): Term => {
    // A letter that has been followed by another word is meant as it is, as the C of "C compiler".
    const isLetter = phrase.length === 1 && i < phrases.length - 1
    const starts = [...new Set([phrase, ...compoundsAt(phrases, i)])].filter(
      (each) => !isLetter || each !== phrase,
    )
    const forms = starts.flatMap((start) => varied(start, (word) => sieve(formsOf(word), 'whole')))
    const whole = [phrase, ...forms, ...varied(phrase, (word) => sieve(splitsOf(word), 'whole'))]
    return { starts, whole: whole.filter((each) => !starts.some((start) => each.startsWith(start))) }
  })
  yield { terms: related }

  const longest = phrases.toSorted((a, b) => b.length - a.length).slice(0, MISSPELT_WORDS)
  function withTypos(
    part: keyof Term,
    shortest: number,
    vary: (word: string) => string[],
  ): Term[] | undefined {
    const typos = phrases.map((phrase) =>
      longest.includes(phrase)
        ? varied(phrase, (word) => (word.length < shortest ? [] : sieve(vary(word), part)))
        : [],
    )
    if (typos.every(({ length }) => length === 0)) return undefined
    return related.map((term, i) => ({ ...term, [part]: [...term[part], ...typos[i]!] }))
  }
  const misspelt = withTypos('whole', TYPO_LENGTH.always, typosOf)
  if (misspelt) yield { terms: misspelt, hasTypos: true }

  // The last reading is too loose to show beside better matches.
  if (hasFound()) return
  const shortest = TYPO_LENGTH.lastResort
  const begun = withTypos('starts', shortest, (word) => typoStartsOf(word, shortest))
  if (begun) yield { terms: begun, hasTypos: true }
}

/** A phrase holds only letters, digits, + and #, so nothing in it is FTS5's syntax. */
export const expressionOf = ({ whole, starts }: Term): string =>
  `(${[...whole.map((phrase) => `"${phrase}"`), ...starts.map((phrase) => `"${phrase}"*`)].join(' OR ')})`

/** Matches what FTS5 does for the term, in a text as `wordsOf` gives it. */
export function patternOf({ whole, starts }: Term): RegExp {
  const choices = [...whole, ...starts.map((phrase) => `${phrase}\\S*`)].join('|').replaceAll('+', '\\+')
  return new RegExp(`(?<!\\S)(?:${choices})(?!\\S)`)
}
