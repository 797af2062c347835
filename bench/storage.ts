import { globSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, createClient } from '../protocol/client.ts'
import type { TextVersion } from '../protocol/operations/cards.ts'
import { hashOf } from '../protocol/uploads.ts'
import { cookieFor } from './peer.ts'
import { serving, withFolder } from './server.ts'

const KB = 1024
const EDITS = 500
const LINES = 2400

const lineOf = (n: number): string =>
  `Line ${n}: ${crypto.randomUUID()} tells how part ${(n * 7919) % 10_000} of the system is built.`

/** The edits are spread over the whole text, the start that is in the record included. */
const placeOf = (edit: number): number => (edit * 7) % LINES

/** Bytes in a stopped server's data folder, by the folder under its root. A database counts with its log folded in, and without its free pages. */
function storedIn(data: string): Record<string, number> {
  const sums = { boards: 0, bucket: 0, library: 0 }
  for (const path of globSync('v3/**/*', { cwd: data })) {
    const file = join(data, path)
    if (/-(wal|shm)$/.test(path) || !statSync(file).isFile()) continue
    const part = path.includes('Board') ? 'boards' : path.includes('Workspace') ? 'library' : 'bucket'
    sums[part] += path.endsWith('.sqlite') ? usedIn(file) : statSync(file).size
  }
  return sums
}

function usedIn(file: string): number {
  using database = new DatabaseSync(file)
  const query =
    'SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size'
  return Number(database.prepare(query).get()!.bytes)
}

type Editing = (origin: string, board: string, text: string) => Promise<void>

const WAYS: Record<string, Editing> = {
  async "An agent's edits"(origin, board) {
    for (let n = 0; n < EDITS; n++) {
      const edit = { old: `Line ${placeOf(n)}:`, new: `Line ${placeOf(n)};` }
      await createClient(origin)('draw', { board, shapes: [{ id: 'doc', edit }] })
    }
  },
  async "A person's edits"(origin, board, text) {
    const call = createClient(origin, await cookieFor(origin, 'Typist'))
    let base: TextVersion = await versionOf(call, board, text)
    for (let edit = 0; edit < EDITS; edit++) {
      const from = text.indexOf(':', text.indexOf(`Line ${placeOf(edit)}:`))
      // A new typist each time, so that no two edits are one entry in the journal.
      const batch = { base, changes: [{ from, to: from + 1, insert: ';' }], typist: `t${edit}`, edit }
      base = (await call('editCard', { board, id: 'doc', part: 'text', ...batch })).version
    }
  },
}

const versionOf = async (call: Client, board: string, text: string): Promise<TextVersion> =>
  (
    await call('editCard', {
      board,
      id: 'doc',
      part: 'text',
      base: { text: '', whole: await hashOf(text) },
      changes: [],
      typist: 'first',
      edit: 0,
    })
  ).version

async function measure(name: string, edit: Editing, data: string): Promise<Record<string, object>> {
  const text = Array.from({ length: LINES }, (_, n) => lineOf(n)).join('\n')
  let board = ''
  let last = storedIn(data)
  async function addedBy(work: (origin: string, call: Client) => Promise<unknown>): Promise<object> {
    // The wait is for the library's index.
    await serving(data, {}, (origin) => work(origin, createClient(origin)).then(() => sleep(4000)))
    const [before, now] = [last, (last = storedIn(data))]
    const added = Object.entries(now).map(([part, bytes]): [string, number] => [part, bytes - before[part]!])
    const all = added.reduce((sum, [, bytes]) => sum + bytes, 0)
    return {
      ...Object.fromEntries(added.map(([part, bytes]) => [part, `${(bytes / KB).toFixed(0)} KB`])),
      'all, to the card': `${(all / text.length).toFixed(1)}×`,
    }
  }
  await addedBy((_, call) => call('createBoard', {}))
  return {
    'An empty board': await addedBy(async (_, call) => (board = (await call('createBoard', {})).id)),
    [`A card of ${(text.length / KB).toFixed(0)} KB`]: await addedBy((_, call) =>
      call('draw', { board, shapes: [{ id: 'doc', type: 'markdown', text, x: 0, y: 0 }] }),
    ),
    [name]: await addedBy((origin) => edit(origin, board, text)),
    'A copy of that board': await addedBy((_, call) => call('duplicateBoard', { board })),
    'Removing the card': await addedBy((_, call) => call('draw', { board, remove: ['doc'] })),
    'A copy without the card': await addedBy((_, call) => call('duplicateBoard', { board })),
  }
}

export async function storage(): Promise<void> {
  console.log(
    `What ${EDITS} one-character edits of a long card add to storage. The aim is 5× the card at most.`,
  )
  for (const [name, edit] of Object.entries(WAYS))
    console.table(await withFolder((data) => measure(name, edit, data)))
}
