import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import decompress from 'woff2-encoder/decompress'
import { fromRoot } from './paths.ts'

/** tldraw's fonts as the server needs them: TTF to measure and rasterise with, and WOFF2 to embed in an SVG. */
export async function buildFonts(folder: string): Promise<void> {
  const source = fromRoot('node_modules/@tldraw/assets/fonts')
  for (const file of await readdir(source)) {
    const woff2 = await readFile(join(source, file))
    await writeFile(join(folder, file), woff2)
    await writeFile(join(folder, file.replace(/woff2$/, 'ttf')), await decompress(woff2))
  }
}
