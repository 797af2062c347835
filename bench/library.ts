import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { checked, type Client, createClient } from '../protocol/client.ts'
import { compareBackups } from './backups.ts'
import { cookieFor } from './peer.ts'
import { compared, interleaved } from './samples.ts'
import { serving, withFolder } from './server.ts'

const SIZES = [1000, 100] as const
const ROUNDS = 100
const WARM_UPS = 30

const addFile = (origin: string, board: string): Promise<unknown> =>
  fetch(`${origin}/api/boards/${board}/uploads/files`, {
    method: 'POST',
    body: randomBytes(2 * 1024 * 1024),
  }).then(checked)

/** Each board has ten boxes, a card with a link, and a folder with a category. Every tenth has a file of 2 MB. */
async function fill(origin: string, size: number): Promise<void> {
  const call = createClient(origin, await cookieFor(origin, 'Filler'))
  for (let i = 0; i < 10; i++) await call('createFolder', { name: `Team ${i}`, category: 'active' })
  for (let n = 0; n < size; n++) {
    const { id: board } = await call('createBoard', { title: `System ${n}` })
    const boxes = Array.from({ length: 10 }, (_, i) => ({
      id: `s${i}`,
      text: `Service part${n}x${i}`,
      x: 300 * i,
      y: 0,
    }))
    const card = {
      id: 'doc',
      type: 'markdown',
      text: `It calls [[System ${n >> 1}]].`,
      x: 0,
      y: 300,
    } as const
    await call('draw', { board, shapes: [...boxes, card] })
    await call('fileBoard', { board, folder: `Team ${n % 10}` })
    if (n % 10 === 0) await addFile(origin, board)
  }
  while ((await call('search', { q: `part${size - 1}x9` })).results.length === 0) await sleep(500)
}

const READS: Record<string, (call: Client) => Promise<unknown>> = {
  "Home's first page": (call) => Promise.all([call('browse', {}), call('listReviews', { limit: 0 })]),
  'A search for a word on one board': (call) => call('search', { q: 'part77x3' }),
  'A search for a word on every board': (call) => call('search', { q: 'service' }),
  'A search for the starts of two words': (call) => call('search', { q: 'serv part77' }),
  'A search for a common word, misspelt': (call) => call('search', { q: 'servcie' }),
  'A search that finds nothing': (call) => call('search', { q: 'archtecture policies' }),
}

async function measure(folders: string[]): Promise<void> {
  for (const [i, data] of folders.entries()) await serving(data, {}, (origin) => fill(origin, SIZES[i]!))

  await serving(folders[0]!, {}, (large) =>
    serving(folders[1]!, {}, async (small) => {
      const table: Record<string, object> = {}
      for (const [name, read] of Object.entries(READS)) {
        const cases = Object.fromEntries(
          [large, small].map((origin, i) => [`${SIZES[i]} boards`, () => read(createClient(origin))]),
        )
        table[name] = compared(await interleaved(cases, ROUNDS, WARM_UPS))
      }
      console.log('The library, on a server that has just started. The aim is 2× at most.')
      console.table(table)
    }),
  )

  await compareBackups(
    folders,
    SIZES.map((size) => `${size} boards`),
  )
}

/** One board, so that the figure is the backup's own and not that of the boards that it wakes. */
async function measureBytes(folders: string[]): Promise<void> {
  for (const [i, data] of folders.entries())
    await serving(data, {}, async (origin) => {
      const { id } = await createClient(origin)('createBoard', {})
      for (let n = 0; n < SIZES[i]! / 2; n++) await addFile(origin, id)
    })
  await compareBackups(
    folders,
    SIZES.map((size) => `${size} MB on a board`),
  )
}

export async function library(): Promise<void> {
  for (const each of [measure, measureBytes])
    await withFolder((large) => withFolder((small) => each([large, small])))
}
