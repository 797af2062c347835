import { closest, distance } from 'fastest-levenshtein'

/** How replies and errors put things into words. */

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`
}

/** Users' text on one line, so that it cannot pass for a part of the reply around it. */
export const quote = (text: string, length = Infinity): string =>
  JSON.stringify(clip(text, length)).replace(/[\u0085\u2028\u2029]/g, '\\n')

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`

/** `a, b, c and 4 more` */
export function some(items: readonly string[], most: number, separator = ', '): string {
  const rest = items.length - most
  return items.slice(0, most).join(separator) + (rest > 0 ? `${separator}and ${rest} more` : '')
}

export function someQuoted(texts: readonly string[], most: number, length?: number): string {
  const quoted = texts.map((text) => quote(text, length))
  return some(quoted, most)
}

/** The sentence that offers the nearest choice, or nothing when none is near. */
export function didYouMean(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return ''
  const wanted = clip(word, 200).toLowerCase()
  const lower = choices.map((choice) => choice.toLowerCase())
  const nearest = closest(wanted, lower)
  const isNear = distance(wanted, nearest) <= Math.max(2, Math.max(wanted.length, nearest.length) / 2)
  const match = isNear
    ? nearest
    : lower.find((choice) => choice.startsWith(wanted) || wanted.startsWith(choice))
  return match ? ` Did you mean ${quote(choices[lower.indexOf(match)]!)}?` : ''
}

export const words = (...all: (string | false | null | undefined)[]): string => all.filter(Boolean).join(' ')
