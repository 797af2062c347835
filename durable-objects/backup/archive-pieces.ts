import { schema } from '../../canvas/schema.ts'
import { UPLOAD_ID, uploadKeyOf } from '../../protocol/uploads.ts'
import { VERSION } from '../../protocol/version.ts'
import { boardOf } from '../board/stub.ts'
import type { BackupEndpointStub, ObjectsEnv } from '../env.ts'
import { fairyOf } from '../fairy/stub.ts'
import { FORMAT, type Heading } from './archive.ts'
import { type BackupEndpoint, CHUNK_BYTES } from './backup-endpoint.ts'
import type { WakeLimit } from './wake-limit.ts'

/**
 * An archive's content as a sequence of small pieces, each read from a place that can be stored.
 * Each board is consistent: its tables are copied at one moment, and uploads are stored before records refer to them.
 */

/** What the archive is made from. */
export interface Sources {
  env: ObjectsEnv
  workspace: BackupEndpoint
  wakeLimit?: WakeLimit
  /** Boards are numbered in the order that they were made. */
  boards: {
    lastNumber(): number
    after(n: number, limit: number): { n: number; id: string }[]
  }
}

type Owner =
  { part: 'workspace' } | { part: 'board'; board: string } | { part: 'fairy'; board: string; id: string }

export interface Place {
  /** The number of the board that is being read, and that of the last one which the workspace's copy lists. */
  board: number
  lastBoard: number
  /** How many boards have been copied. */
  boards: number
  /** What to read next, in order. After the last comes the next board. */
  tasks: Task[]
  isEnd?: true
}

type Task =
  | { kind: 'header'; at: string }
  | { kind: 'tables'; owner: Owner }
  | { kind: 'chunk'; owner: Owner; copy: string; chunk: number; chunks: number }
  | { kind: 'drop'; owner: Owner; copy: string }
  | { kind: 'fairies'; board: string; ids: string[] }
  | { kind: 'listing'; board: string; after?: string }
  | { kind: 'uploads'; board: string; ids: string[]; offset: number }

/** Uploads that are listed at a time, and the bytes of one that are read at a time. */
const UPLOADS = { listed: 50, bytes: 2 * CHUNK_BYTES }

const encoder = new TextEncoder()
const lineOf = (value: Heading): Uint8Array => encoder.encode(`${JSON.stringify(value)}\n`)

export const startOfArchive = (at: string): Place => ({
  board: 0,
  lastBoard: 0,
  boards: 0,
  tasks: [
    { kind: 'header', at },
    { kind: 'tables', owner: { part: 'workspace' } },
  ],
})

/** Whether the next piece deletes an object's spooled copy, so that what has been read of it must be stored first. */
export const isPointOfNoReturn = ({ tasks }: Place): boolean => tasks[0]?.kind === 'drop'

/** Whether the board that is being read has been deleted, so that what has been read of it may be incomplete. */
export const isBoardGone = ({ boards }: Sources, { board }: Place): boolean =>
  board > 0 && boards.after(board - 1, 1)[0]?.n !== board

function endpointOf({ env, workspace }: Sources, owner: Owner): BackupEndpoint | BackupEndpointStub {
  if (owner.part === 'workspace') return workspace
  return (owner.part === 'board' ? boardOf(env, owner.board) : fairyOf(env, owner.board, owner.id))
    .backupEndpoint
}

/** Reads the piece at a place, and moves the place on. */
export async function readPiece(sources: Sources, place: Place): Promise<Uint8Array[]> {
  const task = place.tasks.shift()
  switch (task?.kind) {
    case undefined:
      return startBoard(sources, place)
    case 'header': {
      const header = { format: FORMAT, version: VERSION, at: task.at, schema: { ...schema.serialize() } }
      return [lineOf({ part: 'drawroom', ...header })]
    }
    case 'tables':
      return readTables(sources, place, task.owner)
    case 'chunk': {
      const { owner, copy, chunk, chunks } = task
      place.tasks.unshift(chunk + 1 < chunks ? { ...task, chunk: chunk + 1 } : { kind: 'drop', owner, copy })
      return [new Uint8Array(await endpointOf(sources, owner).chunk(copy, chunk))]
    }
    case 'drop':
      await endpointOf(sources, task.owner).drop(task.copy)
      return []
    case 'fairies': {
      const [id, ...ids] = task.ids
      if (id)
        place.tasks.unshift(
          { kind: 'tables', owner: { part: 'fairy', board: task.board, id } },
          { ...task, ids },
        )
      return []
    }
    case 'listing':
      return listUploads(sources.env.UPLOADS, place, task)
    case 'uploads':
      return readUpload(sources.env.UPLOADS, place, task)
  }
}

async function startBoard({ boards, wakeLimit }: Sources, place: Place): Promise<Uint8Array[]> {
  const [next] = boards.after(place.board, 1)
  if (!next || next.n > place.lastBoard) {
    place.isEnd = true
    return [lineOf({ part: 'end' })]
  }
  await wakeLimit?.wait()
  place.board = next.n
  place.tasks.push({ kind: 'tables', owner: { part: 'board', board: next.id } })
  return []
}

async function readTables(sources: Sources, place: Place, owner: Owner): Promise<Uint8Array[]> {
  if (owner.part === 'workspace') place.lastBoard = sources.boards.lastNumber()
  const copy = crypto.randomUUID()
  const copied = await endpointOf(sources, owner).copyOut(copy)
  if (!copied) return []
  const { applied, first, chunks } = copied
  if (owner.part === 'board') {
    const { board } = owner
    const ids = await boardOf(sources.env, board).fairyIds()
    place.boards++
    place.tasks.push({ kind: 'fairies', board, ids }, { kind: 'listing', board })
  }
  if (chunks > 1) place.tasks.unshift({ kind: 'chunk', owner, copy, chunk: 1, chunks })
  return [lineOf({ ...owner, applied }), first]
}

async function listUploads(
  bucket: R2Bucket,
  place: Place,
  { board, after }: Extract<Task, { kind: 'listing' }>,
): Promise<Uint8Array[]> {
  const prefix = uploadKeyOf(board, '')
  const { objects, truncated } = await bucket.list({ prefix, startAfter: after, limit: UPLOADS.listed })
  // What is stored beside an upload is made again from it.
  const ids = objects.map(({ key }) => key.slice(prefix.length)).filter((id) => UPLOAD_ID.test(id))
  if (ids.length > 0) place.tasks.push({ kind: 'uploads', board, ids, offset: 0 })
  if (truncated) place.tasks.push({ kind: 'listing', board, after: objects.at(-1)?.key ?? after })
  return []
}

async function readUpload(
  bucket: R2Bucket,
  place: Place,
  task: Extract<Task, { kind: 'uploads' }>,
): Promise<Uint8Array[]> {
  const { board, offset } = task
  const [id, ...ids] = task.ids as [string, ...string[]]
  const key = uploadKeyOf(board, id)
  // R2 refuses any range of an empty object.
  const { size = 0, httpMetadata } = (await bucket.head(key)) ?? {}
  const length = Math.min(UPLOADS.bytes, size - offset)
  const stored = length > 0 ? await bucket.get(key, { range: { offset, length } }) : null
  if (!stored && offset > 0) throw new Error('An upload was deleted while it was being backed up.')

  if (stored && offset + length < size) place.tasks.unshift({ ...task, offset: offset + length })
  else if (ids.length > 0) place.tasks.unshift({ ...task, ids, offset: 0 })
  if (!httpMetadata || (!stored && size > 0)) return []
  const lines = offset === 0 ? [lineOf({ part: 'upload', board, id, type: httpMetadata.contentType! })] : []
  const bytes = (await stored?.bytes()) ?? new Uint8Array()
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    lines.push(encoder.encode(`"${bytes.subarray(at, at + CHUNK_BYTES).toBase64()}"\n`))
  return lines
}
