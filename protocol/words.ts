/** Search splits words itself. SQLite's tokenizers find neither a word inside Chinese, Japanese or Thai text, nor `C++`. */

/** Accents, and the vowel marks of Hebrew and Arabic. Other scripts' marks are parts of their letters. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe0f]/g
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ı: 'i',
  ς: 'σ',
}
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`
export const WORD = new RegExp(
  String.raw`[${UNSPACED}&&${LETTER}]|\p{Extended_Pictographic}|[${LETTER}--${UNSPACED}]+(?:(?:\+\+|#)(?![\p{L}\p{N}]))?`,
  'gv',
)

export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[ßæœøłđðıς]/g, (letter) => PLAIN[letter]!)

/** The folded words, joined by spaces. In a script that has no spaces, each character is a word. */
export const wordsOf = (text: string): string => folded(text).match(WORD)?.join(' ') ?? ''
