import { unwrap } from '../../protocol/problem.ts'
import { uploadKeyOf } from '../../protocol/uploads.ts'
import { boardOf } from '../board/stub.ts'
import { putIfNew } from '../bucket.ts'
import type { BackupEndpointStub, ObjectsEnv } from '../env.ts'
import { fairyOf } from '../fairy/stub.ts'
import type { Sink } from './archive-walk.ts'
import type { Heading } from './archive.ts'
import { type BackupEndpoint, CHUNK_BYTES } from './backup-endpoint.ts'
import { chunksOf } from './lines.ts'

/** Where a restore puts each section of an archive. Putting one there a second time does no harm. */

export function intoObject(backupEndpoint: () => BackupEndpoint | BackupEndpointStub, applied: number): Sink {
  const copy = crypto.randomUUID()
  let waiting: string[] = []
  let [length, chunks] = [0, 0]
  async function flush(): Promise<void> {
    for (const chunk of chunksOf(waiting, CHUNK_BYTES)) await backupEndpoint().put(copy, chunks++, chunk)
    waiting = []
    length = 0
  }
  return {
    async add(lines) {
      for (const line of lines) length += (waiting.push(line), line.length)
      if (length >= CHUNK_BYTES) await flush()
    },
    close: () => flush().then(async () => unwrap(await backupEndpoint().copyIn(copy, chunks, applied))),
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
    close: () =>
      putIfNew(bucket, uploadKeyOf(board, id), new Blob(chunks), { httpMetadata: { contentType } }),
  }
}

/** For a board, or one of its fairies or uploads. */
export async function intoBoard(
  env: ObjectsEnv,
  heading: Extract<Heading, { board: string }>,
): Promise<Sink> {
  const { board } = heading
  if (heading.part === 'upload') return intoUpload(env.UPLOADS, heading)
  if (heading.part === 'fairy')
    return intoObject(() => fairyOf(env, board, heading.id).backupEndpoint, heading.applied)
  for (const fairy of await boardOf(env, board).fairyIds()) await fairyOf(env, board, fairy).forgetNow()
  return intoObject(() => boardOf(env, board).backupEndpoint, heading.applied)
}
