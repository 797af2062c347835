import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { compress, decompress } from 'woff2-encoder'
import {
  EMOJI_INDEX,
  emojiFile,
  FALLBACK_INDEX,
  LATIN,
  latinFile,
  type Slice,
} from '../canvas/text/font-files.ts'
import { FALLBACK_FAMILY } from '../protocol/fonts.ts'
import { fromRoot } from './paths.ts'
import { subsetOf } from './subset-font.ts'

/** In the order that they are tried. Chinese comes before Japanese, so the characters that they share have its forms. */
const FALLBACKS = [
  'noto-sans',
  'noto-sans-arabic',
  'noto-sans-hebrew',
  'noto-sans-thai',
  'noto-sans-sc',
  'noto-sans-jp',
  'noto-sans-kr',
]
/** Every font has these, and the first font's will do. */
const COMMON = /^(latin|latin-ext|vietnamese|cyrillic|cyrillic-ext|greek-ext)$/

/**
 * The fonts as static files: TTF for the server to measure and draw with, and WOFF2 for browsers and SVG.
 * The fallbacks stay in the slices that their packages have, so that only what a text uses is loaded.
 */
export async function buildFonts(folder: string): Promise<void> {
  const add = async (source: string, name: string): Promise<void> => {
    const woff2 = await readFile(source)
    await writeFile(join(folder, `${name}.woff2`), woff2)
    await writeFile(join(folder, `${name}.ttf`), await decompress(woff2))
  }
  const own = fromRoot('node_modules/@tldraw/assets/fonts')
  for (const file of await readdir(own)) {
    const name = file.replace('.woff2', '')
    await add(join(own, file), name)
    const latin = subsetOf(await readFile(join(folder, `${name}.ttf`)), LATIN)
    await writeFile(join(folder, `${latinFile(name)}.woff2`), await compress(latin))
  }

  const fallbacks = [
    ...(await Promise.all(FALLBACKS.map((font) => slicesOf('@fontsource-variable', font, 'wght')))),
    await slicesOf('@fontsource', 'noto-sans-symbols-2', '400'),
  ].flatMap((slices, i) => slices.filter(({ subset }) => i === 0 || !COMMON.test(subset)))
  for (const { source, file } of fallbacks) await add(source, file)
  const index = fallbacks.map(({ file, range }): Slice => ({ file, ranges: rangesOf(range) }))
  await writeFile(join(folder, FALLBACK_INDEX), JSON.stringify(index))

  const emoji = await slicesOf('@fontsource', 'noto-color-emoji', '400')
  // Its WOFF2 files have only SVG glyphs, which Chromium draws as blanks. Its WOFF files have COLR ones too.
  for (const { source, file } of emoji) {
    const woff = await readFile(source.replace(/woff2$/, 'woff'))
    await writeFile(join(folder, `${file}.woff`), withoutTable(woff, 'SVG '))
  }
  const rule = (family: string, source: string, range: string): string =>
    `@font-face{font-family:${family};font-weight:500 700;font-display:swap;src:${source};unicode-range:${range}}`
  // A browser tries a family's faces from last to first. One that cannot draw this emoji font uses its own.
  const css = [
    ...fallbacks
      .toReversed()
      .map(({ file, range }) => rule(FALLBACK_FAMILY.text, `url(/fonts/${file}.woff2)`, withoutEmoji(range))),
    ...emoji.map(({ file, range }) =>
      rule(FALLBACK_FAMILY.emoji, `url(/fonts/${file}.woff) tech(color-COLRv1)`, range),
    ),
  ]
  await writeFile(join(folder, 'fallback.css'), css.join('\n'))
  await buildEmoji(folder)
}

async function slicesOf(
  scope: string,
  font: string,
  weight: string,
): Promise<{ subset: string; file: string; source: string; range: string }[]> {
  const from = fromRoot('node_modules', scope, font)
  const ranges = JSON.parse(await readFile(join(from, 'unicode.json'), 'utf8')) as Record<string, string>
  return Object.entries(ranges).map(([key, range]) => {
    const subset = key.replace(/[[\]]/g, '')
    return {
      subset,
      range,
      file: `${font}-${subset}`,
      source: join(from, 'files', `${font}-${subset}-${weight}-normal.woff2`),
    }
  })
}

/** A WOFF file is a header, a directory, and tables that are compressed one by one. */
function withoutTable(woff: Buffer, tag: string): Buffer {
  const [HEADER, ENTRY] = [44, 20]
  const padded = (length: number): number => Math.ceil(length / 4) * 4
  const header = Buffer.from(woff.subarray(0, HEADER)).fill(0, 24)
  const entries = Array.from({ length: woff.readUInt16BE(12) }, (_, i) =>
    Buffer.from(woff.subarray(HEADER + i * ENTRY, HEADER + (i + 1) * ENTRY)),
  ).filter((entry) => entry.toString('latin1', 0, 4) !== tag)
  let end = HEADER + entries.length * ENTRY
  let unpacked = 12 + entries.length * 16
  const tables = entries.map((entry) => {
    const [offset, length] = [entry.readUInt32BE(4), entry.readUInt32BE(8)]
    entry.writeUInt32BE(end, 4)
    end += padded(length)
    unpacked += padded(entry.readUInt32BE(12))
    return Buffer.concat([woff.subarray(offset, offset + length)], padded(length))
  })
  header.writeUInt32BE(end, 8)
  header.writeUInt16BE(entries.length, 12)
  header.writeUInt32BE(unpacked, 16)
  return Buffer.concat([header, ...entries, ...tables])
}

const rangesOf = (css: string): Slice['ranges'] =>
  css.split(',').map((range) => {
    const [first, last = first] = range
      .trim()
      .slice('U+'.length)
      .split('-')
      .map((hex) => parseInt(hex, 16)) as [number, number?]
    return [first, last]
  })

/** A range less the characters that are emoji by default, such as ⚡, which some text fonts have in black. */
function withoutEmoji(css: string): string {
  const kept = rangesOf(css).flatMap(([first, last]) => {
    const parts: Slice['ranges'] = [[first, last]]
    for (let point = first; point <= last; point++) {
      if (!/\p{Emoji_Presentation}/u.test(String.fromCodePoint(point))) continue
      parts.at(-1)![1] = point - 1
      parts.push([point + 1, last])
    }
    return parts.filter(([from, to]) => from <= to)
  })
  // A face with no range would be tried for every character.
  return (
    kept.map((ends) => `U+${[...new Set(ends)].map((end) => end.toString(16)).join('-')}`).join() || 'U+0'
  )
}

/** The rasteriser has no colour fonts, so in a picture an emoji is Twemoji's drawing of it. */
async function buildEmoji(folder: string): Promise<void> {
  const from = fromRoot('node_modules/@twemoji/svg')
  const keyOf = (name: string): string => name.replace(/-fe0f|\.svg$/g, '')
  const names = (await readdir(from)).filter((name) => name.endsWith('.svg'))
  const files = Map.groupBy(names, (name) => emojiFile(keyOf(name)))
  for (const [file, neighbours] of files) {
    const art = neighbours.map(async (name) => [
      keyOf(name),
      (await readFile(join(from, name), 'utf8')).replace(/^<svg[^>]*>|<\/svg>\s*$/g, ''),
    ])
    await writeFile(join(folder, file), JSON.stringify(Object.fromEntries(await Promise.all(art))))
  }
  await writeFile(join(folder, EMOJI_INDEX), JSON.stringify([...files.keys()]))
}
