import { parse } from 'shell-quote'
import { Failure } from '../failure.ts'

export type Values = Record<'message' | 'id' | 'from' | 'board' | 'shapes', string>

const PLACEHOLDER = /{(message|id|from|board|shapes)}/g

/** A command's words, split as a shell would before any message is put in. Nothing else of a shell applies. */
export function wordsOf(template: string): string[] {
  const words = parse(template, (name) => `$${name}`).map((word) => {
    if (typeof word === 'string') return word
    if ('pattern' in word) return word.pattern
    throw new Failure(
      'usage',
      '--exec runs with no shell, so it takes no pipe, redirection or comment. Put those in a script.',
    )
  })
  if (!words[0] || words[0].search(PLACEHOLDER) >= 0)
    throw new Failure('usage', "--exec starts with the program to run, as in 'claude -p -- {message}'.")
  return words
}

/** In one pass, so that a placeholder in a message stays as it is. */
export function filled(words: string[], values: Values): string[] {
  return words.map((word, i) => {
    // No argument can hold a NUL.
    const argument = word.replace(PLACEHOLDER, (_, name: keyof Values) =>
      values[name].replaceAll('\0', '\ufffd'),
    )
    const wouldBeOption =
      argument.startsWith('-') && !word.startsWith('-') && !words.slice(0, i).includes('--')
    return wouldBeOption ? ` ${argument}` : argument
  })
}
