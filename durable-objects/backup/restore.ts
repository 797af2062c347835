import type { Output } from '../../protocol/operations.ts'
import { unwrap } from '../../protocol/problem.ts'
import { uploadKeyOf } from '../../protocol/uploads.ts'
import { boardOf } from '../board/stub.ts'
import { type BackupEndpointStub, type ObjectsEnv, workspaceAs } from '../env.ts'
import { fairyOf } from '../fairy/stub.ts'
import { type Heading, readArchive } from './archive.ts'
import type { WorkspaceForBackups } from './back-up.ts'
import { chunksOf } from './lines.ts'
import { BackupStore } from './backup-store.ts'
import { CHUNK_BYTES } from './backup-endpoint.ts'

/** Takes the lines of one part of an archive. */
interface Sink {
  add(lines: string[]): Promise<void> | void
  close(): Promise<unknown>
}

/** Validates an archive by reading all of it. Changes nothing. */
export async function check(env: ObjectsEnv, id: string): Promise<Output<'restoreBackup'>> {
  const found = { at: '', boards: 0, uploads: 0 }
  for await (const piece of readArchive(new BackupStore(env.UPLOADS).read(id))) {
    if (Array.isArray(piece)) continue
    if (piece.part === 'drawroom') found.at = piece.at
    if (piece.part === 'board') found.boards++
    if (piece.part === 'upload') found.uploads++
  }
  return found
}

function intoObject(backupEndpoint: () => BackupEndpointStub, applied: number): Sink {
  const copy = crypto.randomUUID()
  let waiting: string[] = []
  let length = 0
  async function flush(): Promise<void> {
    for (const chunk of chunksOf(waiting, CHUNK_BYTES)) await backupEndpoint().put(copy, chunk)
    waiting = []
    length = 0
  }
  return {
    async add(lines) {
      for (const line of lines) length += (waiting.push(line), line.length)
      if (length >= CHUNK_BYTES) await flush()
    },
    close: () => flush().then(async () => unwrap(await backupEndpoint().copyIn(copy, applied))),
  }
}

function intoUpload(
  bucket: R2Bucket,
  { board, id, type: contentType }: Extract<Heading, { part: 'upload' }>,
): Sink {
  const chunks: Uint8Array<ArrayBuffer>[] = []
  return {
    add: (lines) =>
      void chunks.push(...lines.map((line) => Uint8Array.fromBase64(JSON.parse(line) as string))),
    close: () => bucket.put(uploadKeyOf(board, id), new Blob(chunks), { httpMetadata: { contentType } }),
  }
}

/**
 * Puts an archive's boards and library in place, and gives the boards' ids. `prepare` is called before a board is replaced.
 * The workspace comes last, so that it never lists a board that is not there yet.
 */
export async function loadArchive(
  env: ObjectsEnv,
  id: string,
  prepare: (board: string) => Promise<void>,
): Promise<Set<string>> {
  const workspace = workspaceAs<WorkspaceForBackups>(env)
  const restored = new Set<string>()
  let library: Sink | undefined
  let sink: Sink | undefined
  for await (const piece of readArchive(new BackupStore(env.UPLOADS).read(id))) {
    if (Array.isArray(piece)) {
      await sink?.add(piece)
      continue
    }
    if (sink !== library) await sink?.close()
    sink = undefined
    if (piece.part === 'workspace') sink = library = intoObject(() => workspace.backupEndpoint, piece.applied)
    if (piece.part === 'fairy')
      sink = intoObject(() => fairyOf(env, piece.board, piece.id).backupEndpoint, piece.applied)
    if (piece.part === 'upload') sink = intoUpload(env.UPLOADS, piece)
    if (piece.part !== 'board') continue
    restored.add(piece.board)
    await prepare(piece.board)
    for (const fairy of await boardOf(env, piece.board).fairyIds())
      await fairyOf(env, piece.board, fairy).forgetNow()
    sink = intoObject(() => boardOf(env, piece.board).backupEndpoint, piece.applied)
  }
  await library!.close()
  return restored
}
