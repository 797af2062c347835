import { schema } from '../../canvas/schema.ts'
import type { Backup } from '../../protocol/operations/backups.ts'
import { uploadKeyOf } from '../../protocol/uploads.ts'
import { VERSION } from '../../protocol/version.ts'
import { boardOf } from '../board/stub.ts'
import { objectsUnder } from '../bucket.ts'
import { type BackupEndpointStub, type ObjectsEnv, workspaceAs } from '../env.ts'
import { fairyOf } from '../fairy/stub.ts'
import { FORMAT, type Heading } from './archive.ts'
import { gzipped } from './gzip.ts'
import { BackupStore } from './backup-store.ts'
import { CHUNK_BYTES } from './backup-endpoint.ts'

type OfObject = Extract<Heading, { applied: number }>
type Unversioned<Each> = Each extends OfObject ? Omit<Each, 'applied'> : never

const encoder = new TextEncoder()
const lineOf = (value: Heading | string): Uint8Array => encoder.encode(`${JSON.stringify(value)}\n`)

/** Yields one Durable Object's section. Returns false if the object is empty. */
async function* objectIn(
  backupEndpoint: BackupEndpointStub,
  heading: Unversioned<OfObject>,
): AsyncGenerator<Uint8Array, boolean> {
  const copy = crypto.randomUUID()
  const copied = await backupEndpoint.copyOut(copy)
  if (!copied) return false
  yield* [lineOf({ ...heading, applied: copied.applied }), copied.first]
  for (let i = 1; i < copied.chunks; i++) {
    const chunk = await backupEndpoint.take(copy)
    if (!chunk) throw new Error('An object lost its copy during a backup.')
    yield new Uint8Array(chunk)
  }
  return true
}

async function* uploadsOf(bucket: R2Bucket, board: string): AsyncGenerator<Uint8Array> {
  const prefix = uploadKeyOf(board, '')
  for await (const { key } of objectsUnder(bucket, prefix)) {
    const stored = await bucket.get(key)
    if (!stored) continue
    const bytes = await stored.bytes()
    yield lineOf({
      part: 'upload',
      board,
      id: key.slice(prefix.length),
      type: stored.httpMetadata!.contentType!,
    })
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      yield lineOf(bytes.subarray(at, at + CHUNK_BYTES).toBase64())
  }
}

/** Each board is consistent: its tables are copied at one moment, and uploads are stored before records refer to them. */
async function* archiveOf(
  env: ObjectsEnv,
  backup: Pick<Backup, 'at' | 'boards'>,
): AsyncGenerator<Uint8Array> {
  const workspace = workspaceAs<WorkspaceForBackups>(env)
  yield lineOf({
    part: 'drawroom',
    format: FORMAT,
    version: VERSION,
    at: backup.at,
    schema: { ...schema.serialize() },
  })
  yield* objectIn(workspace.backupEndpoint, { part: 'workspace' })
  for (const board of await workspace.boardIds()) {
    if (!(yield* objectIn(boardOf(env, board).backupEndpoint, { part: 'board', board }))) continue
    backup.boards++
    for (const id of await boardOf(env, board).fairyIds())
      yield* objectIn(fairyOf(env, board, id).backupEndpoint, { part: 'fairy', board, id })
    yield* uploadsOf(env.UPLOADS, board)
  }
  yield lineOf({ part: 'end' })
}

/** Writes the whole library to R2, while it is in use. */
export async function backUp(env: ObjectsEnv, reason: Backup['reason']): Promise<Backup> {
  const store = new BackupStore(env.UPLOADS)
  await store.sweep()
  const made = { reason, at: new Date().toISOString(), boards: 0 }
  const id = `${made.at.slice(0, 19).replaceAll(':', '')}-${crypto.randomUUID().slice(0, 6)}`
  try {
    const size = await store.write(id, gzipped(archiveOf(env, made)))
    const backup = { id, ...made, ...size }
    await store.list(backup)
    return backup
  } catch (error) {
    await store.remove(id)
    throw error
  }
}

export interface WorkspaceForBackups {
  backupEndpoint: BackupEndpointStub
  boardIds(): Promise<string[]>
}
