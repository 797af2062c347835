import { StringDecoder } from 'node:string_decoder'
import { byteLengthOf } from '../../canvas/formats/lean-tldr.ts'
import type { Input } from '../../protocol/operations.ts'
import { type StreamedFile, MEDIA_TYPES } from '../../protocol/operations/export.ts'
import { type Call, invoke, withoutKey } from '../operations/call.ts'
import { callCatalog } from '../operations/library.ts'
import { Uploads } from '../uploads/uploads.ts'
import { type FilePart, inUseBy, partsOfTldr } from './file-parts.ts'

/** Bytes of a file that are kept, so that a small one is written only once. */
const KEPT_LENGTH = 1_000_000

/** Streams a board, or some of its shapes, as a `.tldr` file. Neither the file nor any upload is in memory whole. */
export async function exportTldr(
  call: Call,
  board: string,
  choice: Pick<Input<'export'>, 'ids' | 'page'>,
): Promise<StreamedFile> {
  const { title, metadata, snapshot } = await invoke(call, board, 'file', choice)
  const release = (): void => snapshot[Symbol.dispose]()
  try {
    const { relations, kinds } =
      metadata && !call.caller.actor.guest
        ? await callCatalog(withoutKey({ ...call, board }), 'exportRelations', {})
        : {}
    const uploads = new Uploads(call.env, board)
    const inUse = await inUseBy(snapshot, metadata && { ...metadata, relations, kinds })
    const source = { board, uploads, snapshot, inUse }

    // A reply that has begun cannot be a refusal, so the file is first written to check its limits.
    const kept: FilePart[] = []
    let length = 0
    for await (const part of partsOfTldr(source)) {
      length += typeof part === 'string' ? byteLengthOf(part) : part.length
      if (length <= KEPT_LENGTH) kept.push(part)
    }
    const chunks = bytesOf(length <= KEPT_LENGTH ? kept : partsOfTldr(source), uploads)
    return {
      name: `${title}.tldr`,
      type: MEDIA_TYPES.tldr,
      bytes: { length, stream: streamOf(chunks, release) },
    }
  } catch (error) {
    release()
    throw error
  }
}

async function* bytesOf(
  parts: FilePart[] | AsyncIterable<FilePart>,
  uploads: Uploads,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder()
  for await (const part of parts) {
    if (typeof part === 'string') {
      yield encoder.encode(part)
      continue
    }
    const stored = await uploads.get(part.upload)
    if (!stored) throw new Error('An upload was deleted during an export.')
    const base64 = new StringDecoder('base64')
    for await (const chunk of stored.body) yield encoder.encode(base64.write(chunk))
    yield encoder.encode(base64.end())
  }
}

/** A stream that works out each chunk when its reader is ready for it. A failure cuts the response off. */
const streamOf = (chunks: AsyncGenerator<Uint8Array>, onEnd: () => void): ReadableStream<Uint8Array> =>
  new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next().catch((error: unknown) => {
          onEnd()
          throw error
        })
        if (!done) return controller.enqueue(value)
        onEnd()
        controller.close()
      },
      cancel: onEnd,
    },
    { highWaterMark: 0 },
  )
