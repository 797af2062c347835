import { Face } from './harfbuzz.ts'

/** Fetches a file of the static `fonts/` folder. */
export type FontLoader = (file: string) => Promise<ArrayBuffer>

type Reader = (bytes: ArrayBuffer) => unknown

const loaded = new Map<string, unknown>()
const wanted = new Map<string, Reader>()
let misses = 0

const STARTS_AGAIN = new Error('A font is missing')

/** A file that has been loaded. Asking for one that has not makes the enclosing `withFonts` run again. */
function needed<T>(file: string, read: (bytes: ArrayBuffer) => T): T | undefined {
  if (!loaded.has(file)) {
    wanted.set(file, read)
    misses++
  }
  return loaded.get(file) as T | undefined
}

/** It goes up whenever work is done without a font that it needs. */
export const fontMisses = (): number => misses

export const loadedFace = (file: string): Face | undefined =>
  needed(`${file}.ttf`, (bytes) => new Face(new Uint8Array(bytes)))

export const loadedJson = <T>(file: string): T | undefined =>
  needed(file, (bytes) => JSON.parse(new TextDecoder().decode(bytes)) as T)

/**
 * Runs work that measures text. tldraw measures synchronously and fonts load on need, so work that
 * met a missing font is thrown away and run again once the font is there. It must have no effects
 * that a second run would not replace. Before a costly step it can call `checkFonts`, which ends a run that is in vain.
 */
export async function withFonts<T>(
  load: FontLoader,
  work: (checkFonts: () => void) => T | Promise<T>,
): Promise<T> {
  for (;;) {
    // Requests share no promises: workerd ends those of a request that is over.
    await Promise.all(
      [...wanted].map(async ([file, read]) => {
        const bytes = await load(file).finally(() => wanted.delete(file))
        if (!loaded.has(file)) loaded.set(file, read(bytes))
      }),
    )
    const missesBefore = misses
    try {
      const result = await work(() => {
        if (misses > missesBefore) throw STARTS_AGAIN
      })
      if (misses === missesBefore) return result
    } catch (error) {
      if (error !== STARTS_AGAIN) throw error
    }
  }
}

export const fontLoaderOf =
  (assets: { fetch(url: string): Promise<Response> }, folder: string): FontLoader =>
  async (file) => {
    const response = await assets.fetch(`https://assets.invalid${folder}/${file}`)
    if (!response.ok) throw new Error(`The font ${file} is not among the static assets`)
    return response.arrayBuffer()
  }
