import { parse } from 'shell-quote'
import { Failure } from '../failure.ts'

export type Values = Record<'message' | 'id' | 'from' | 'board' | 'shapes', string>

const PLACEHOLDER = /{(message|id|from|board|shapes)}/g

/** Programs that run a word of their command line as code, and the options that come before it. */
const INTERPRETER =
  /(^|[\\/])((ba|da|z|k|c|tc|fi|a)?sh|pwsh|powershell|cmd|su|node|bun|python[\d.]*|perl|ruby|php|osascript)(\.exe)?$/i
const BEFORE_CODE = /^(-[a-z]*c|-[epr]|--(eval|print)|-command|\/c)$/i

/** Whether a message would become a part of a script, and so could run as code. */
const fillsScript = (words: string[]): boolean =>
  words.some((word, i) => {
    const options = words.slice(i + 1)
    const at = INTERPRETER.test(word) ? options.findIndex((each) => BEFORE_CODE.test(each)) : -1
    // After a script's file, an option is the script's own.
    const isOwn =
      at >= 0 && !options.slice(0, at).some((each) => /\.\w+$/.test(each) && !each.startsWith('-'))
    return isOwn && (options[at + 1] ?? '').search(PLACEHOLDER) >= 0
  })

/** Splits a command into words as a shell would, before any message is put in. No other shell feature applies. */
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
  if (fillsScript(words))
    throw new Failure(
      'usage',
      `--exec has a placeholder inside a script, where a message would run as code. Pass it as an argument: sh -c 'notify "$1"' sh {message}`,
    )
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
