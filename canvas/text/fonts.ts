import { faceFile } from './faces.ts'
import { Face } from './harfbuzz.ts'

/** Fetches a file of the static `fonts/` folder. */
export type FontLoader = (file: string) => Promise<ArrayBuffer>

const faces = new Map<string, Face>()
const wanted = new Set<string>([faceFile({ family: 'sans', bold: false, italic: false })])
let misses = 0

/** A loaded face. Asking for one that is not loaded makes the enclosing `withFonts` run again. */
export function loadedFace(file: string): Face | undefined {
  const face = faces.get(file)
  if (!face) {
    wanted.add(file)
    misses++
  }
  return face
}

/**
 * Runs work that measures text. tldraw measures synchronously and fonts load on need, so work that
 * met a missing font is thrown away and run again once the font is there. It must have no effects
 * that a second run would not replace.
 */
export async function withFonts<T>(load: FontLoader, work: () => T | Promise<T>): Promise<T> {
  for (;;) {
    // Requests share no promises: workerd ends those of a request that is over.
    if (wanted.size > 0) await Promise.all([...wanted].map((file) => loadFace(load, file)))
    const missesBefore = misses
    const result = await work()
    if (misses === missesBefore) return result
  }
}

async function loadFace(load: FontLoader, file: string): Promise<void> {
  const bytes = await load(`${file}.ttf`).finally(() => wanted.delete(file))
  if (!faces.has(file)) faces.set(file, new Face(new Uint8Array(bytes)))
}

export const fontLoaderOf =
  (assets: { fetch(url: string): Promise<Response> }, folder: string): FontLoader =>
  async (file) => {
    const response = await assets.fetch(`https://assets.invalid${folder}/${file}`)
    if (!response.ok) throw new Error(`The font ${file} is not among the static assets`)
    return response.arrayBuffer()
  }
