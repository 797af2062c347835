import { chunk, JsonChunkAssembler } from '@tldraw/sync-core'
import { expect, test } from 'vitest'
import { framesOf } from '../../protocol/sync-frames.ts'

/** What the room reads, after a socket has sent each frame as UTF-8. */
function received(frames: string[]) {
  const assembler = new JsonChunkAssembler()
  return frames.map((frame) => assembler.handleMessage(Buffer.from(frame).toString())).at(-1)?.stringified
}

const messages = ['', 'x'].map((pad) => JSON.stringify({ text: pad + '😀'.repeat(300_000) + pad }))

test("a long message keeps its emoji, which tldraw's own frames do not", () => {
  expect(messages.map((message) => received(framesOf(message)) === message)).toEqual([true, true])
  expect(messages.some((message) => received(chunk(message)).includes('\ufffd'))).toBe(true)
})
