import { stem } from 'porter2'

/** The other ways in which a query's word may have been written. Most are no real words. */

/** English endings to try on a stem. The stemmer says which of the results are forms of the word. */
const ENDINGS = [
  ...[
    '',
    'e',
    'y',
    'er',
    'or',
    'al',
    'ic',
    'ical',
    'ion',
    'ional',
    'ive',
    'ity',
    'ism',
    'ous',
    'ful',
    'ness',
  ],
  ...[
    'ate',
    'ation',
    'ational',
    'ator',
    'ative',
    'ize',
    'izer',
    'ization',
    'icate',
    'ication',
    'ment',
    'ement',
  ],
  ...['ent', 'ence', 'ency', 'ant', 'ance', 'ancy', 'able', 'ability', 'ible', 'ibility', 'ility', 'ing'],
]

const lettersFrom = (first: string, last: string): string[] =>
  Array.from({ length: last.charCodeAt(0) - first.charCodeAt(0) + 1 }, (_, i) =>
    String.fromCharCode(first.charCodeAt(0) + i),
  )

const ALPHABETS = [
  lettersFrom('a', 'z'),
  lettersFrom('α', 'ω'),
  [...lettersFrom('а', 'я'), ...'ђєіјљњћџґ'],
  lettersFrom('א', 'ת'),
  lettersFrom('ء', 'ي'),
]

/** No word of a language is longer, and a longer one would have thousands of typos. */
const LONGEST = 24
const SHORTEST_PART = 2

/** A number or an id that differs by one character is another one, and not a typo. */
const isSpelled = (word: string): boolean => word.length <= LONGEST && /^[\p{L}\p{M}]+$/u.test(word)

function inflectionsOf(word: string): string[] {
  const bare = word.replace(/e$/, '').replace(/y$/, 'i')
  return [word, `${word}s`, `${word}ly`, `${bare}es`, `${bare}ed`, `${word.replace(/e$/, '')}ing`]
}

/** The English words with the same stem: `policy` for `policies`. */
export function formsOf(word: string): string[] {
  if (!isSpelled(word) || !/^[a-z]+$/.test(word)) return []
  const root = stem(word)
  const bases = new Set([root, root.replace(/[ei]$/, ''), root + root.at(-1)!])
  const forms = [...bases].flatMap((base) => ENDINGS.flatMap((ending) => inflectionsOf(base + ending)))
  return [...new Set(forms)].filter((form) => stem(form) === root)
}

/** The word as two: `road map` for `roadmap`. */
export const splitsOf = (word: string): string[] =>
  isSpelled(word)
    ? [...word]
        .map((_, i, letters) => [letters.slice(0, i), letters.slice(i)])
        .filter((parts) => parts.every(({ length }) => length >= SHORTEST_PART))
        .map((parts) => parts.map((part) => part.join('')).join(' '))
    : []

/** The word with one letter dropped, added, replaced, or swapped with the next. */
export function typosOf(word: string): string[] {
  if (!isSpelled(word)) return []
  const letters = [...word]
  const alphabet = ALPHABETS.find((each) => each.includes(letters[0]!)) ?? letters
  const edits = [...letters, ''].flatMap((letter, i) => [
    letters.toSpliced(i, 1),
    letters.toSpliced(i, 2, letters[i + 1] ?? '', letter),
    ...alphabet.flatMap((other) => [letters.toSpliced(i, 0, other), letters.toSpliced(i, 1, other)]),
  ])
  return [...new Set(edits.map((edit) => edit.join('')))].filter((typo) => typo !== word)
}

/** What a misspelt word may start with, if it is also half typed or in another form. */
export const typoStartsOf = (word: string, shortest: number): string[] =>
  [...new Set([word, stem(word).length > shortest ? stem(word) : word])]
    .flatMap(typosOf)
    .filter(({ length }) => length >= shortest)
