import { Problem } from '../../protocol/problem.ts'
import { clipToTokens, estimateTokens } from './tokens.ts'

const FOOTER_TOKENS = 40
const LEAST_TOKENS = 20
/** An upper bound on the characters in a token, which limits how much text is examined. */
const LONGEST_TOKEN = 16

/**
 * A page of a card's text. It is not quoted, as code and tables would double in size, but each line is marked,
 * so that none can pass for a part of the reply. A cursor is an offset into the text.
 */
export function pageOfText(
  text: string,
  cursor: string | undefined,
  tokens: number,
): { lines: string[]; cursor?: string } {
  if (cursor && !/^c\d{1,9}$/.test(cursor))
    throw new Problem('bad_input', 'not a cursor that a reply gave. Leave it out to start again.', 'cursor')
  let at = Number(cursor?.slice(1) ?? 0)
  let left = Math.max(LEAST_TOKENS, tokens - FOOTER_TOKENS)
  const lines: string[] = []
  let isSplit = false
  for (const line of at < text.length
    ? text.slice(at, at + left * LONGEST_TOKEN).split(/[\n\r\u0085\u2028\u2029]/)
    : []) {
    const cost = estimateTokens(`|${line}\n`)
    isSplit =
      cost > left ||
      (at + line.length < text.length && !/[\n\r\u0085\u2028\u2029]/.test(text[at + line.length]!))
    if (isSplit && lines.length > 0) {
      isSplit = false
      break
    }
    const part = isSplit ? clipToTokens(line, left).replace(/[\ud800-\udbff]$/, '') : line
    lines.push(`|${part}`)
    at += part.length + (isSplit ? 0 : 1)
    left -= cost
    if (isSplit) break
  }
  if (at >= text.length) return { lines }
  const next = `c${at}`
  const rest = `Left out: ${text.length - at} characters${isSplit ? ', starting within that line' : ''}.`
  return { lines: [...lines, `${rest} Go on with cursor "${next}".`], cursor: next }
}
