import { readdir, readFile, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { Blob, Face } from 'harfbuzzjs'
import { compress, decompress } from 'woff2-encoder'
import {
  EMOJI_INDEX,
  emojiFile,
  FALLBACK_INDEX,
  LATIN,
  latinFile,
  type Slice,
} from '../canvas/text/font-files.ts'
import manifest from '../package.json' with { type: 'json' }
import { FALLBACK_FAMILY } from '../protocol/fonts.ts'
import { fromRoot } from './paths.ts'
import { subsetOf } from './subset-font.ts'

/** Each installed Noto package is a fallback. */
const PACKAGES = Object.keys(manifest.devDependencies).filter((name) => /\/noto-(sans|serif)/.test(name))
/** Tried first. Chinese comes before Japanese, so the characters that they share have its forms. */
const FIRST = ['noto-sans', 'noto-sans-arabic', 'noto-sans-hebrew', 'noto-sans-thai']
const CJK = ['noto-sans-sc', 'noto-sans-jp', 'noto-sans-kr']
/** Its package declares only Latin for its one file, which is the whole font. */
const MATH = 'noto-sans-math'
const SYMBOLS = ['noto-sans-symbols-2', 'noto-sans-symbols', MATH]
const ORDER = [...FIRST, ...CJK, ...SYMBOLS]
/** Every font has these, and the first font's will do. */
const COMMON = /^(latin|latin-ext|vietnamese|cyrillic|cyrillic-ext|greek-ext)$/

function isNeeded(font: string, subset: string): boolean {
  if (font === FIRST[0] || font === MATH) return true
  if (COMMON.test(subset)) return false
  return CJK.includes(font) || SYMBOLS.includes(font) || !/^(math|symbols|\d+)$/.test(subset)
}

/**
 * The fonts as static files: TTF for the server to measure and draw with, and WOFF2 for browsers and SVG.
 * The fallbacks stay in the slices that their packages have, so that only what a text uses is loaded.
 */
export async function buildFonts(folder: string): Promise<void> {
  const add = async (source: string, name: string): Promise<Uint8Array> => {
    const woff2 = await readFile(source)
    const ttf = await decompress(woff2)
    await writeFile(join(folder, `${name}.woff2`), woff2)
    await writeFile(join(folder, `${name}.ttf`), ttf)
    return ttf
  }
  const own = fromRoot('node_modules/@tldraw/assets/fonts')
  for (const file of await readdir(own)) {
    const name = file.replace('.woff2', '')
    const latin = subsetOf(await add(join(own, file), name), LATIN)
    await writeFile(join(folder, `${latinFile(name)}.woff2`), await compress(latin))
  }

  const rankOf = (name: string): number => ORDER.indexOf(basename(name)) + 1 || Infinity
  const fallbacks: Slice[] = []
  for (const name of PACKAGES.toSorted((a, b) => rankOf(a) - rankOf(b) || 0))
    for (const { subset, source, file, range } of await slicesOf(name)) {
      if (!isNeeded(basename(name), subset)) continue
      // A declared range has gaps, where a browser would fetch the slice for nothing.
      const has = new Set(new Face(new Blob(await add(source, file))).collectUnicodes())
      const declared = basename(name) === MATH ? [...has] : pointsIn(range)
      fallbacks.push({ file, ranges: rangesOf(declared.filter((point) => has.has(point))) })
    }
  await writeFile(join(folder, FALLBACK_INDEX), JSON.stringify(fallbacks))

  const emoji = await slicesOf('@fontsource/noto-color-emoji')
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
      .map(({ file, ranges }) =>
        rule(FALLBACK_FAMILY.text, `url(/fonts/${file}.woff2)`, withoutEmoji(ranges)),
      ),
    ...emoji.map(({ file, range }) =>
      rule(FALLBACK_FAMILY.emoji, `url(/fonts/${file}.woff) tech(color-COLRv1)`, range),
    ),
  ]
  await writeFile(join(folder, 'fallback.css'), css.join('\n'))
  await buildEmoji(folder)
}

async function slicesOf(
  name: string,
): Promise<{ subset: string; file: string; source: string; range: string }[]> {
  const [from, font] = [fromRoot('node_modules', name), basename(name)]
  const weight = name.startsWith('@fontsource-variable/') ? 'wght' : '400'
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

const pointsFrom = ([first, last]: Slice['ranges'][number]): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i)

/** The code points of a CSS `unicode-range`. */
const pointsIn = (css: string): number[] =>
  css.split(',').flatMap((range) => {
    const [first, last = first] = range.match(/[\da-f]+/gi)!.map((hex) => parseInt(hex, 16))
    return pointsFrom([first!, last!])
  })

function rangesOf(points: number[]): Slice['ranges'] {
  const ranges: Slice['ranges'] = []
  for (const point of points) {
    const last = ranges.at(-1)
    if (last?.[1] === point - 1) last[1] = point
    else ranges.push([point, point])
  }
  return ranges
}

/** A CSS range less the characters that are emoji by default, such as ⚡, which some text fonts have in black. */
function withoutEmoji(ranges: Slice['ranges']): string {
  const kept = rangesOf(
    ranges
      .flatMap(pointsFrom)
      .filter((point) => !/\p{Emoji_Presentation}/u.test(String.fromCodePoint(point))),
  )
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
