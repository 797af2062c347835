import { describe, expect, test } from 'vitest'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Board, newBoard, uniqueTitle } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { dataUrlOf, pictureOf, pngOf } from '../support/images.ts'
import { connect, HANDSHAKES } from '../support/mcp.ts'
import { tokens } from '../support/tokens.ts'

const overlapping = { shapes: [box('a', 0, 0), box('b', 50, 20)] }

describe.each(HANDSHAKES)('on the handshake of %s', (handshake) => {
  test('fresh connections share the board and the identity', async () => {
    const board = uniqueTitle()
    const fresh = async (tool: string, args: object) =>
      (await connect(handshake, 'Mo')).text(tool, { board, ...args })
    expect(await fresh('draw', { create: true, shapes: [{ id: 'a', text: 'One' }] })).toMatch(
      /^created a\. clock 1 http\S+\/b\/\w+$/,
    )
    expect(await fresh('draw', { shapes: [{ id: 'a', text: 'Two' }] })).not.toContain('note:')
    expect(await fresh('scene', { ids: ['a'] })).toMatch(/a "Two" .* by "Mo"/)
  })

  test('lints are in the text, beside a picture too, and nothing is in structuredContent', async () => {
    const { call } = await connect(handshake)
    const board = (await newBoard()).id
    const replies = [
      await call('draw', { board, ...overlapping }),
      await call('scene', { board }),
      await call('look', { board }),
    ]
    for (const { text, structuredContent } of replies) {
      expect(text).toContain('lint overlap: a and b')
      expect(structuredContent).toBeUndefined()
    }
    const [, image] = replies[2].content
    expect(image.mimeType).toBe('image/png')
    expect(pictureOf(Buffer.from(image.data, 'base64')).width).toBeGreaterThan(200)
  })

  test('a refusal is a result that the model can read, and an unknown tool is an error', async () => {
    const { call } = await connect(handshake)
    expect(await call('scene')).toMatchObject({
      isError: true,
      text: expect.stringContaining('(bad_input): board: missing'),
    })
    expect((await call('call', { operation: 'exprt' })).text).toContain('Did you mean "export"?')
    await expect(call('paint')).rejects.toThrow('No tool is called "paint"')
  })

  test('a call may be as large as one over REST, and no larger', async () => {
    const { call, text } = await connect(handshake)
    const board = (await newBoard()).id
    const drawing = (bytes: number) => ({
      board,
      shapes: [{ id: 'a', src: dataUrlOf(Buffer.concat([pngOf(4, 4)], bytes)) }],
    })
    expect(await text('draw', drawing(Math.round(0.7 * LIMITS.requestBytes)))).toContain('created a')
    await expect(call('draw', drawing(LIMITS.requestBytes))).rejects.toThrow(megabytes(LIMITS.requestBytes))
  })

  test('the schemas have nothing that some clients choke on', async () => {
    const { client } = await connect(handshake)
    const { tools } = await client.listTools()
    expect(tools.map(({ name }) => name)).toEqual([
      'boards',
      'scene',
      'draw',
      'look',
      'exec',
      'inbox',
      'say',
      'tasks',
      'ask',
      'history',
      'help',
      'call',
    ])
    const check = (schema) => {
      expect(['type', 'description', 'enum', 'properties', 'required', 'items']).toEqual(
        expect.arrayContaining(Object.keys(schema)),
      )
      expect(schema.type).toBeTypeOf('string')
      if (schema.type === 'array') check(schema.items)
      Object.values(schema.properties ?? {}).forEach(check)
    }
    for (const { inputSchema } of tools) check(inputSchema)
    for (const text of [client.getInstructions(), ...tools.map(({ description }) => description)])
      expect(text.length).toBeLessThan(2000)
  })
})

test('a tool says whether it writes, whether it can remove things, and whether it reaches other sites', async () => {
  const { tools } = await (await connect()).client.listTools()
  const having = (hint, value) =>
    tools.filter(({ annotations }) => annotations[hint] === value).map(({ name }) => name)
  expect(having('readOnlyHint', true)).toEqual(['scene', 'look', 'help'])
  expect(having('destructiveHint', false)).toEqual(['inbox', 'say', 'ask'])
  expect(having('destructiveHint', true)).toEqual(['boards', 'draw', 'exec', 'tasks', 'history', 'call'])
  expect([having('openWorldHint', true), having('openWorldHint', false).length]).toEqual([
    ['draw', 'call'],
    10,
  ])
})

test('boards creates, lists, renames, copies and deletes', async () => {
  const { text } = await connect()
  const [first, second] = [uniqueTitle(), uniqueTitle()]
  expect(await text('boards', { title: first })).toContain('created')
  expect(await text('boards', { action: 'rename', board: first, title: second })).toContain(second)
  expect(await text('boards', { action: 'duplicate', board: second })).toContain(`"${second} (copy)"`)
  expect(await text('boards', { action: 'delete', board: second })).toContain('deleted')
  expect((await text('boards')).match(new RegExp(`${second}.*"`, 'g'))).toEqual([`${second} (copy)"`])
})

test('a long list of boards leads on by its cursor, and is not cut', async () => {
  const { text } = await connect()
  const title = 'ꙮ'.repeat(120)
  for (let i = 0; i < 21; i++) await text('boards', { title })
  const list = await text('boards')
  expect(tokens(list)).toBeLessThanOrEqual(9000)
  expect(list).toMatch(/More with cursor "\d+"\.$/)
})

test('key and as are inputs, and repairs are reported', async () => {
  const { text } = await connect()
  const board = await newBoard()
  const input = { board: board.id, key: 'k', as: 'sub', shapes: [{ id: 'a', color: 'purple' }] }
  const reply = await text('draw', input)
  expect(reply).toContain('repaired shapes[0].color: purple → violet')
  expect(await text('draw', input)).toBe(reply)
  expect((await board.shapes()).a.by).toBe('Ada/sub')
})

test('an export gives an address that serves the file', async () => {
  const { text } = await connect()
  const board = new Board(uniqueTitle())
  await board.draw({ create: true, ...overlapping })
  const reply = await text('call', {
    operation: 'export',
    board: board.id,
    input: { format: 'SVG', ids: ['a'] },
    key: 'k',
  })
  const response = await fetch(/http\S+/.exec(reply)![0])
  expect(await response.text()).toBe(String(await board.export('svg', { ids: ['a'] })))
})

test("the example in help's tips draws cleanly", async () => {
  const { text } = await connect()
  const example = JSON.parse(/^ *(\{"board".*)$/m.exec(await text('help'))![1])
  expect(await text('draw', example)).toMatch(/^created [^\n]*$/)
})

test('help explains workers under the words that an agent tries', async () => {
  const board = await newBoard()
  for (const topic of ['tasks', 'worker', 'as'])
    expect((await board.call('help', { topic })).text).toContain('"as": "NAME"')
})
