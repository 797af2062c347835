import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { estimateTokens } from '../../canvas/scene/tokens.ts'
import { newBoard } from '../support/board.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { connect } from '../support/mcp.ts'
import { tokens } from '../support/tokens.ts'

const sum = (texts: unknown[]) => texts.reduce<number>((total, text) => total + tokens(text), 0)

test('the tool definitions keep to 2,800 tokens, with room for six more tools', async ({ annotate }) => {
  const { tools } = await (await connect()).client.listTools()
  await annotate(`${tokens(tools)} tokens`)
  expect(tokens(tools)).toBeLessThanOrEqual(2800 - 200 * (12 - tools.length))
})

test('drawing the reference job and reading it back costs 800 tokens at most', async ({ annotate }) => {
  const { text } = await connect()
  const board = 'Architecture'
  const drawing = { board, create: true, ...ARCHITECTURE.draw }
  const cost = sum([drawing, await text('draw', drawing), { board }, await text('scene', { board })])
  await annotate(`${cost} tokens`)
  expect(cost).toBeLessThanOrEqual(800)
})

test('a whole board of 12, 200 and 1,000 nodes is read within its budget', async ({ annotate }) => {
  const board = await newBoard()
  const names: string[] = []
  for (const [call, budget] of [
    [ARCHITECTURE.draw, 350],
    [ARCHITECTURE.grow200, 5500],
    [ARCHITECTURE.grow1000, 27_000],
  ] as const) {
    await board.draw(call)
    names.push(...call.shapes.map(({ id }) => id))
    const arrows = (await board.listing()).arrows.length
    for (const query of [{}, { detail: 'full' }]) {
      const readings = await board.readings(query)
      const whole = readings.join('\n')
      await annotate(
        `${names.length} shapes, ${JSON.stringify(query)}: ${sum(readings)} tokens in ${readings.length}`,
      )
      expect.soft(sum(readings)).toBeLessThanOrEqual(budget)
      expect(Math.max(...readings.map(tokens))).toBeLessThanOrEqual(4000)
      const listed = [...whole.matchAll(/^ ?(\w+) (frame )?"[^"]+" -?\d+,-?\d+( |$)/gm)].map(([, id]) => id)
      expect(listed.toSorted()).toEqual(names.toSorted())
      expect(whole.match(/ >\w+ "/g)).toHaveLength(arrows)
    }
  }

  const { text } = await connect()
  const largest = [
    await text('scene', { board: board.id, budget: 1_000_000, detail: 'full' }),
    await text('scene', { board: board.id, since: 0, budget: 9000 }),
    await text('call', { board: board.id, operation: 'shapes' }),
  ]
  await annotate(`the largest replies: ${largest.map(tokens).join(', ')} tokens`)
  expect(Math.max(...largest.map(tokens))).toBeLessThanOrEqual(9000)
})

test('of 2,000 notes in 20 frames, the default read says what it left out and how to get it', async () => {
  const frames = Array.from({ length: 20 }, (_, f) => ({
    id: `f${f}`,
    type: 'frame',
    text: `Team ${f}`,
    x: 2400 * f,
    y: 0,
    w: 2300,
    h: 2300,
  }))
  const notes = frames.flatMap(({ id, x }) =>
    Array.from({ length: 100 }, (_, n) => ({
      id: `${id}n${n}`,
      type: 'note',
      text: `Idea ${n}`,
      in: id,
      x: x + 50 + 220 * (n % 10),
      y: 50 + 220 * Math.floor(n / 10),
    })),
  )
  const board = await newBoard({ shapes: [...frames, ...notes] })
  const { text, cursor } = await board.scene()
  expect(tokens(text)).toBeLessThanOrEqual(4000)
  const listed = text.match(/^ ?f\d+(n\d+)? \w+ "[^"]+" \d+,\d+( |$)/gm)!.length
  expect(text).toContain(
    `Left out: ${2020 - listed} shapes. Go on with cursor "${cursor}", or read a part by view`,
  )
  expect(text).toContain('f19 frame "Team 19" 45600,0,2300,2300: 100 notes')
  expect(await board.text({ ids: ['f19'] })).toContain('f19n99')
})

const from = (low: number, high: number) =>
  fc.integer({ min: low, max: high }).map((point) => String.fromCodePoint(point))
const of = (unit: fc.Arbitrary<string>) => fc.string({ unit, minLength: 20, maxLength: 200, size: 'max' })
const repeated = (text: string) => fc.integer({ min: 1, max: 6 }).map((times) => text.repeat(times))

const TEXTS = {
  prose: repeated('Retries are capped, and a dead-letter queue holds what is left. '),
  German: repeated('Die Zahlungsabwicklung überprüft Berechtigungen zunächst. '),
  Japanese: repeated('ユーザー認証サービスは注文を検証します。'),
  emoji: of(from(0x1f300, 0x1faff)),
  'random letters': of(from(0x61, 0x7a)),
  'random capitals': of(from(0x41, 0x5a)),
  'random punctuation': of(from(0x21, 0x2f)),
  'random ASCII': of(from(0x20, 0x7e)),
  'random Latin-1': of(from(0xa0, 0xff)),
  'random Greek to Arabic': of(from(0x391, 0x64a)),
  'random Indic': of(from(0x900, 0xeff)),
  'random kana': of(from(0x3000, 0x30ff)),
  'random CJK': of(from(0x4e00, 0x9fff)),
  'any characters': fc.string({ unit: 'binary', minLength: 20, maxLength: 200, size: 'max' }),
  UUIDs: fc.uuid(),
  base64: fc.base64String({ minLength: 40, maxLength: 200 }),
}

describe.each(Object.entries(TEXTS))('with %s', (_name, text) => {
  test('the estimate of a long text is not below the real count', async () => {
    for (const seed of [1, 2, 3, 4, 5]) {
      const long = (await fc.sample(text, { seed, numRuns: 20, unbiased: true })).join('\n')
      expect(estimateTokens(long)).toBeGreaterThanOrEqual(tokens(long))
    }
  })

  test('every budget from the least upward is kept', async () => {
    const texts = await fc.sample(text, { seed: 1, numRuns: 30, unbiased: true })
    const board = await newBoard({
      page: 'Second',
      // They overlap, so that lints take their share too.
      shapes: texts.map((words, i) => ({ id: `s${i}`, type: 'note', text: words, x: 150 * i, y: 0 })),
    })
    for (const budget of [100, 101, 115, 130, 160, 199, 200, 230, 300, 450, 700, 1500, 4000]) {
      for (const query of [
        {},
        { detail: 'full' },
        { since: 0 },
        { view: '0,0,500,500' },
        { ids: ['s7', 's8'] },
      ]) {
        const reading = await board.text({ ...query, budget })
        expect(tokens(reading), reading).toBeLessThanOrEqual(budget)
      }
    }
  })
})

test('a budget below the least is raised to it, and the reading says so', async () => {
  const text = await (await newBoard(ARCHITECTURE.draw)).text({ budget: 1 })
  expect(text).toContain('The budget is 100, the least for one reply.')
  expect(tokens(text)).toBeLessThanOrEqual(100)
})
