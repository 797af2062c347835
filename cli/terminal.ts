/** What a terminal would obey instead of showing: control characters, and those that reorder a line. */
const ACTIVE = /(?![\n\t])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Escapes those characters. The escapes are JSON's, so printed JSON keeps its meaning. */
export const plain = (text: string): string =>
  text.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)

export const print = (text: string): void => void process.stdout.write(`${plain(text)}\n`)

export const warn = (text: string): void => void process.stderr.write(`${plain(text)}\n`)

export const printJson = (value: unknown): void => print(JSON.stringify(value))

/** A command's result: the value with `--json`, or else the text. */
export const report = ({ json }: { json?: boolean }, value: unknown, text: string): void =>
  json ? printJson(value) : print(text)
