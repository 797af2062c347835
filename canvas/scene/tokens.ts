/**
 * Overestimates a token count without a tokenizer: o200k's tables alone would take half of an isolate's
 * memory. A test compares the estimate with the real count, on prose, ids, random strings and other writing
 * systems.
 */

/** For each letter, those that commonly follow it in English. Any other pair tends to start a new token. */
const FOLLOWERS =
  'bcdgiklmnprstuvwy aeijloruy acehiklortu aeiorsu abcdeflmnprstuvwx aefiloru aehinoru aeiotu abcdefglmnoprstv eou eis adeilostuy abeimopu acdegikostu bcdfgklmnoprstuvw aehiloprtu u acdegikmnorstuvy acehiopstuy acehiorstuy abcdegilmnprst aeio aehio pt emps e'.split(
    ' ',
  )

const PIECES = /( ?[A-Z]?[a-z]+)|( ?[A-Z]+(?![a-z]))|(\d+)|( ?[!-/:-@[-`{-~]+\n?)|(\s+)|[^]/gu

export function estimateTokens(text: string): number {
  let tokens = 0
  for (const [piece, word, capitals, digits, marks, spaces] of text.matchAll(PIECES)) {
    if (word) tokens += tokensOfWord(word.trim().toLowerCase())
    else if (capitals) tokens += Math.max(1, capitals.trim().length * 0.62)
    else if (digits) tokens += Math.ceil(digits.length / 3)
    else if (marks) tokens += Math.max(1, marks.trim().length * 0.72)
    else if (spaces) tokens += Math.ceil(spaces.length / 4)
    else tokens += tokensOfCharacter(piece.codePointAt(0)!)
  }
  return Math.ceil(tokens)
}

function tokensOfWord(word: string): number {
  let tokens = 1 + Math.max(0, word.length - 6) * 0.3
  for (let i = 1; i < word.length; i++) {
    if (!FOLLOWERS[word.charCodeAt(i - 1) - 97]!.includes(word[i]!)) tokens += 0.7
  }
  return tokens
}

/** At worst a character is a token for each of its bytes. The scripts in wide use do better. */
function tokensOfCharacter(codePoint: number): number {
  const within = (low: number, high: number): boolean => codePoint >= low && codePoint <= high
  if (codePoint < 0x100 || within(0x391, 0x45f) || within(0x5d0, 0x64a)) return 1.1
  if (within(0x3000, 0x3002) || within(0x3041, 0x30ff)) return 1.3
  if (codePoint < 0x800 || within(0x900, 0xeff) || within(0x2000, 0x206f) || within(0x4e00, 0x9fff)) return 2
  return codePoint < 0x10000 || within(0x1f300, 0x1faff) ? 3 : 4
}

export function clipToTokens(text: string, tokens: number): string {
  let kept = text.slice(0, tokens * 8)
  for (let size = estimateTokens(kept); size > tokens; size = estimateTokens(kept)) {
    kept = kept.slice(0, Math.floor(kept.length * Math.min(0.95, tokens / size)))
  }
  return kept.toWellFormed()
}
