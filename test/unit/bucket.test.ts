import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { putIfNew, putOver } from '../../durable-objects/bucket.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** Like R2, and unlike Miniflare, it takes one write a second to a key. */
function strictBucket() {
  const objects = new Map()
  const writtenAt = new Map()
  const writes = []
  return {
    writes,
    head: async (key) => objects.get(key) ?? null,
    async put(key, body, { onlyIf } = {}) {
      if (Date.now() - writtenAt.get(key) < 1000)
        throw new Error('put: Reduce your concurrent request rate for the same object. (10058)')
      if (onlyIf && objects.has(key)) return null
      writtenAt.set(key, Date.now())
      writes.push(body)
      return objects.set(key, { body }).get(key)
    },
  }
}

const settled = async (work) => (await Promise.all([work, vi.runAllTimersAsync()]))[0]

test('many who store one key at once all succeed, with one write', async () => {
  const bucket = strictBucket()
  const stored = await settled(Promise.all([...'abcde'].map((body) => putIfNew(bucket, 'key', body))))
  expect([stored, bucket.writes]).toEqual([Array.from({ length: 5 }, () => ({ body: 'a' })), ['a']])
})

test('a key that is replaced at once is written when it takes writes again', async () => {
  const bucket = strictBucket()
  await putOver(bucket, 'key', 'old')
  await settled(putOver(bucket, 'key', 'new'))
  expect(bucket.writes).toEqual(['old', 'new'])
})

test('a write that keeps failing is given up', async () => {
  const put = vi.fn<() => Promise<never>>(() => Promise.reject(new Error('R2 is down')))
  await expect(settled(putOver({ put }, 'key', 'a'))).rejects.toThrow('R2 is down')
  expect(put).toHaveBeenCalledTimes(3)
})
