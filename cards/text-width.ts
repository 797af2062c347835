/** Advances in IBM Plex Sans, as parts of the font's size, rounded up. */
const ADVANCES: [RegExp, number][] = [
  [/[ilj.,:;'!| ]/, 0.28],
  [/[frtI()-]/, 0.4],
  [/[mwMW%@…]/, 0.9],
  [/[a-z]/, 0.57],
  [/\p{Lu}/u, 0.68],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/u, 1.05],
]

/** Estimates a text's width, alike in a tab and on the server. Only the first 300 characters count. */
export const textWidth = (text: string, fontSize: number): number =>
  fontSize *
  [...text.slice(0, 300)].reduce(
    (sum, character) => sum + (ADVANCES.find(([kind]) => kind.test(character))?.[1] ?? 0.61),
    0,
  )
