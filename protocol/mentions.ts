/** An `@` that can start a mention: not one inside a word, as in an address, nor one in `code`. */
const SIGNS = /`[^`\n]*`|(?<![\p{L}\p{N}_/@])@(?=[^\s@])/gu
const WORD = /^[\p{L}\p{N}_-]+/u
/** In scripts that are written without spaces, a name runs straight into the next word. */
const GOES_ON = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[-/]?[\p{L}\p{N}_]/u

export interface Mention {
  /** Its range in the text, with the `@`. */
  from: number
  to: number
  /** Missing if it is nobody's. */
  name?: string
}

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

/** The longest name that follows each `@`, in any case, or else the only one that has that first word. */
export function findMentions(text: string, names: string[]): Mention[] {
  const longestFirst = [...new Set(names)].toSorted((a, b) => b.length - a.length)
  return [...text.matchAll(SIGNS)].flatMap(({ 0: sign, index: from }): Mention[] => {
    if (sign !== '@') return []
    const rest = text.slice(from + 1)
    const startsWith = (name: string): boolean =>
      isSame(rest.slice(0, name.length), name) && !GOES_ON.test(rest.slice(name.length))
    const whole = longestFirst.find(startsWith)
    if (whole) return [{ from, to: from + 1 + whole.length, name: whole }]

    const [word] = WORD.exec(rest) ?? []
    if (!word) return []
    const [only, other] = longestFirst.filter((name) => isSame(name.split(' ')[0]!, word) && startsWith(word))
    return [{ from, to: from + 1 + word.length, name: other ? undefined : only }]
  })
}
