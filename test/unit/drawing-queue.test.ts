import { setImmediate as turn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { DrawingQueue } from '../../durable-objects/board/core/drawing-queue.ts'

test('while a writer waits for the studio, readers pass and writers do not, and it goes on only between readers', async () => {
  const queue = new DrawingQueue()
  const [studio, reading] = [Promise.withResolvers(), Promise.withResolvers()]
  const log = []
  const jobs = [
    queue.write(async () => {
      await queue.letReadersPass(() => studio.promise)
      log.push('layout')
    }),
    queue.write(() => log.push('edit')),
  ]
  await turn()
  await queue.read(() => log.push('scene'))
  jobs.push(queue.read(() => reading.promise.then(() => log.push('slow scene'))))
  studio.resolve()
  await turn()
  expect(log).toEqual(['scene'])
  reading.resolve()
  await Promise.all(jobs)
  expect(log).toEqual(['scene', 'slow scene', 'layout', 'edit'])
})

test('a failure in the studio holds up nobody', async () => {
  const queue = new DrawingQueue()
  const failed = queue.write(() => queue.letReadersPass(() => Promise.reject(new Error('Down'))))
  await expect(failed).rejects.toThrow('Down')
  expect(await Promise.all([queue.write(() => 1), queue.read(() => 2)])).toEqual([1, 2])
})
