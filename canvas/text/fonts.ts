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

/** A counter that rises whenever text is measured without a font that it needs. */
export const fontMisses = (): number => misses

export const loadedFace = (file: string): Face | undefined =>
  needed(`${file}.ttf`, (bytes) => new Face(new Uint8Array(bytes)))

export const loadedJson = <T>(file: string): T | undefined =>
  needed(file, (bytes) => JSON.parse(new TextDecoder().decode(bytes)) as T)

/**
 * Runs work that measures text. tldraw measures synchronously but fonts load on demand, so a run that needed
 * a missing font is discarded and repeated once the font has loaded. `work` must therefore be safe to repeat.
 * Before a costly step it can call `checkFonts`, which aborts a run that will be discarded.
 *
 * @example
 * const style = { family: 'sans', fontSize: 18, lineHeight: 1.35 } as const
 * const { width, height } = await withFonts(fonts, () => setText(toRichText('Hello'), style, 200))
 */
export async function withFonts<T>(
  load: FontLoader,
  work: (checkFonts: () => void) => T | Promise<T>,
): Promise<T> {
  for (;;) {
    // Each request loads for itself: workerd cancels a request's promises when it ends, so they cannot be
    // shared.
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
