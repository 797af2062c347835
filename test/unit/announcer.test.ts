import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { spacedForCrowd } from '../../durable-objects/board/core/announcer.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function toldOn(tabs: number, topics: string[]) {
  const told: string[] = []
  topics.forEach(
    spacedForCrowd(
      (topic) => told.push(topic),
      () => tabs,
    ),
  )
  const atOnce = told.splice(0)
  vi.runAllTimers()
  return { atOnce, later: told }
}

test('a few tabs are told of every change at once', () => {
  expect(toldOn(4, ['chat', 'chat'])).toEqual({ atOnce: ['chat', 'chat'], later: [] })
})

test("a crowd is told of a topic's first change at once, and of the rest together, unless it follows a presenter", () => {
  expect(toldOn(15, ['chat', 'agents', 'chat', 'chat', 'presenting', 'presenting'])).toEqual({
    atOnce: ['chat', 'agents', 'presenting', 'presenting'],
    later: ['chat'],
  })
})
