/**
 * Splits a dump into statements of tokens, with what is in brackets nested. A parser for one dialect refuses a whole
 * dump for one function or setting that it does not know, and a diagram needs only the tables.
 */

import { LIMITS } from '../../../protocol/limits.ts'
import { unreadable } from '../foreign-drawing.ts'

/** A string has no text, since it may be a secret. */
export type Token = { text: string; isQuoted?: boolean } | Token[]

const PIECE =
  /\s+|--.*|(?<=^|\s)# .*|^#.*|^\\.*|(\/\*|\$\w*\$|['"`]|\[(?=[\p{L}_]))|([\p{L}\p{N}_$@]+)|[^]/muy
const CLOSERS: Record<string, string> = { '/*': '*/', '[': ']' }

/** The index after a quotation or a comment. A doubled quote stands for itself, and in MySQL so does an escaped one. */
function endOf(sql: string, start: number, opening: string, hasEscapes: boolean): number {
  const closing = CLOSERS[opening] ?? opening
  for (let at = start + opening.length; at < sql.length; at++) {
    if (hasEscapes && opening === "'" && sql[at] === '\\') at++
    else if (!sql.startsWith(closing, at)) continue
    else if (closing.length === 1 && sql[at + 1] === closing) at++
    else return at + closing.length
  }
  throw unreadable(`The ${opening} on line ${sql.slice(0, start).split('\n').length} is never closed.`)
}

export const wordOf = (token: Token | undefined): string =>
  !token || Array.isArray(token) || token.isQuoted ? '' : token.text.toUpperCase()

export function* statementsOf(given: string): Generator<Token[]> {
  // Postgres follows a COPY with raw rows, and MySQL ends a routine with a delimiter of its own.
  const isMysql = /`|\bENGINE ?=/.test(given) && !/\bpg_catalog\b/.test(given)
  const delimiter = /^DELIMITER +([^\s;]\S*)/im.exec(given)?.[1]
  const sql = delimiter ? given.replace(/^DELIMITER .*/gim, ';').replaceAll(delimiter, ';') : given
  let open: Token[][] = [[]]
  for (let at = 0; at < sql.length;) {
    PIECE.lastIndex = at
    const [piece, opening, word] = PIECE.exec(sql)!
    const start = at
    at = opening ? endOf(sql, at, opening, isMysql || /e/i.test(sql[at - 1] ?? '')) : at + piece.length
    const [statement, list] = [open[0]!, open.at(-1)!]
    if (piece === ';' || (word?.toUpperCase() === 'GO' && open.length === 1 && sql[start - 1] === '\n')) {
      if (wordOf(statement[0]) === 'COPY' && statement.some((token) => wordOf(token) === 'STDIN'))
        at = sql.indexOf('\n\\.', at) + 1 || sql.length
      if (statement.length > 0) yield statement
      open = [[]]
    } else if (wordOf(statement[0]) === 'INSERT' || opening === '/*') continue
    else if (opening)
      list.push({
        text:
          '"`['.includes(opening) || (opening === "'" && wordOf(list.at(-1)) === 'TABLE')
            ? sql.slice(start + 1, at - 1)
            : '',
        isQuoted: true,
      })
    else if (piece === '(' && open.length < LIMITS.nesting) open.push((list[list.length] = []))
    else if (piece === ')' && open.length > 1) open.pop()
    else if (word ?? /^[,.[\]]$/.test(piece)) list.push({ text: piece })
  }
  if (open[0]!.length > 0) yield open[0]!
}
