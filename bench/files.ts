import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, createClient } from '../protocol/client.ts'
import { LIMITS } from '../protocol/limits.ts'
import { photo } from '../test/support/photos.ts'
import { draggerOn } from './dragger.ts'
import { boardOf } from './draws.ts'
import { filledBoard } from './filled-board.ts'
import { type Peaks, startMeasuredServer } from './peak-memory.ts'
import { compared, quantileOf } from './samples.ts'
import { withServer } from './server.ts'

const SHAPES = 20_000
const ROUNDS = 7
const AIM_MB = 100
/** Milliseconds between two steps of a drag. */
const DRAG_STEP = 16

/** Reads past a board's `.tldr` file, so that holding it does not delay this process's own timers. */
const download = async (origin: string, board: string): Promise<void> =>
  (await fetch(`${origin}/api/boards/${board}/export?format=tldr`)).body!.pipeTo(new WritableStream())

/** The time that each step of a drag takes to reach another person, while a large board is exported. */
export async function dragDuringExport(origin: string): Promise<void> {
  const call = createClient(origin)
  const { board: large } = await filledBoard(origin, SHAPES)
  const board = await boardOf(call, [{ shapes: [{ id: 'a', x: 0, y: 0 }] }])
  const { dragDuring, close } = await draggerOn(origin, board, DRAG_STEP)

  // Until the large board has been indexed.
  await call('draw', { board: large, shapes: [{ id: 'last', x: -500, y: 0, link: 'https://example.com' }] })
  await sleep(5000)
  const rounds: { idle: number[]; busy: number[] }[] = []
  while (rounds.length < ROUNDS)
    rounds.push({ idle: await dragDuring(sleep(2000)), busy: await dragDuring(download(origin, large)) })
  close()

  const rowOf = (which: 'idle' | 'busy', share: number): Record<string, string> =>
    compared(
      new Map([
        ['step', rounds.map((round) => quantileOf(round[which], share))],
        ['idle median', rounds.map(({ idle }) => quantileOf(idle, 0.5))],
      ]),
    )
  console.log(
    `A drag's step on one board, during an export of ${SHAPES} shapes from another. The aim is 20× at worst.`,
  )
  console.table({
    median: rowOf('busy', 0.5),
    slowest: rowOf('busy', 1),
    'slowest, with no export': rowOf('idle', 1),
  })
}

const importing = async (call: Client, name: string, file: Blob): Promise<string> =>
  (await call('import', { board: (await call('createBoard', {})).id, name, file })).board

const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>])

/** `.tldr` files, by what they hold. */
async function largeDrawings(origin: string): Promise<Record<string, Blob>> {
  const call = createClient(origin)
  const photos = await boardOf(call, [])
  const small = await (await photo(40, 30)).jpeg().toBuffer()
  for (const name of ['a.jpg', 'b.jpg', 'c.jpg'])
    await call('import', {
      board: photos,
      name,
      file: blobOf(Buffer.concat([small, randomBytes(LIMITS.embeddedBytes / 3 - 10_000)])),
    })
  const boards = {
    '24 MB of images': photos,
    'one 20 MB file': await importing(call, 'a.bin', blobOf(randomBytes(LIMITS.cardFileBytes))),
    [`${SHAPES} shapes`]: (await filledBoard(origin, SHAPES)).board,
  }
  const files: Record<string, Blob> = {}
  for (const [name, board] of Object.entries(boards))
    files[name] = await call('export', { board, format: 'tldr' })
  return files
}

/** The most memory that each isolate needs for large files and photos, each on a new server. */
export async function fileMemory(): Promise<void> {
  const rows: Record<string, Record<string, string>> = {}
  async function measure(steps: Record<string, (call: Client) => Promise<unknown>>): Promise<void> {
    const { origin, peaks, close } = await startMeasuredServer()
    const shown = (all: Peaks): Record<string, string> =>
      Object.fromEntries(
        Object.entries(all).map(([name, peak]) => [
          name,
          `${peak.toFixed(0)} MB, ${(peak / AIM_MB).toFixed(2)}×`,
        ]),
      )
    try {
      for (const [name, step] of Object.entries(steps))
        rows[name] = await step(createClient(origin)).then(peaks).then(shown)
    } finally {
      await close()
    }
  }

  let board = ''
  await measure({
    'a picture of one box': async (call) =>
      call('look', { board: await boardOf(call, [{ shapes: [{ id: 'a' }] }]) }),
  })
  for (const [name, file] of Object.entries(await withServer({}, largeDrawings)))
    await measure({
      [`import of a .tldr with ${name}`]: async (call) => (board = await importing(call, 'a.tldr', file)),
      [`export of a .tldr with ${name}`]: (call) => call('export', { board, format: 'tldr' }),
    })
  // A WebP of 12 megapixels is over `LIMITS.decodeBytes`, and would not be decoded.
  const photos = [
    ['jpeg', 4000, 3000],
    ['png', 4000, 3000],
    ['webp', 3000, 2000],
  ] as const
  for (const [format, w, h] of photos) {
    const what = `${(w * h) / 1e6}-megapixel ${format}`
    const image = (await photo(w, h)).toFormat(format, format === 'png' ? { palette: true, colours: 16 } : {})
    const file = blobOf(await image.toBuffer())
    await measure({
      [`first look at a ${what}`]: async (call) =>
        call('look', { board: (board = await importing(call, `a.${format}`, file)) }),
      [`second look at a ${what}`]: (call) => call('look', { board }),
      ...(format === 'jpeg' && {
        'export of that photo as a PNG of 8 megapixels': (call: Client) =>
          call('export', { board, scale: 4, shrink: true }),
      }),
    })
  }
  console.log(`The most memory in use, with wasm and buffers, and its ratio to the aim of ${AIM_MB} MB.`)
  console.table(rows)
}
