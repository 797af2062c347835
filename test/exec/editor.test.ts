import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { json, person, request } from '../support/http.ts'
import { expectSound } from '../support/soundness.ts'
import { exec, failure, pair } from './support.ts'

test('a result and logs come back, and a script that only reads changes nothing', async () => {
  const board = await pair()
  const clock = await board.clock()
  const reply = await exec(
    board,
    `console.log('box', { n: 1 })
    const { x, w } = editor.getShapePageBounds('db').expandBy(10)
    return { x, w, set: new Set([1]), text: await toPlainText(editor.getShape('web').props.richText) }`,
  )
  expect(reply).toMatchObject({ clock, updated: [], logs: ['box {"n":1}'] })
  expect(reply.result).toEqual({ x: 390, w: 120, set: [1], text: 'Web' })
})

test('short ids name shapes, those that tldraw named too', async () => {
  const board = await pair()
  const { created } = await exec(
    board,
    `editor.createShapes([
    { id: createShapeId('my note'), type: 'note', y: 300, props: { richText: toRichText('Hi') } },
    { type: 'geo', y: 600 },
  ])`,
  )
  const handle = created.find((id) => id !== 'my note')
  const reply = await exec(
    board,
    `editor.nudgeShapes(['my note', '${handle}'], { x: 50, y: 0 }).deleteShape('db')
    return shortId(editor.getShape('${handle}'))`,
  )
  expect(reply.result).toBe(handle)
  expect(reply.removed).toContain('db')
  expect(await board.shapes()).toMatchObject({ 'my note': { x: 50, text: 'Hi' }, [handle]: { x: 50 } })
  await expectSound(board)
})

test('a result names shapes by their short ids, and its other strings stay as they are', async () => {
  const board = await pair()
  const { created } = await exec(board, `editor.createShape({ type: 'geo', y: 600 })`)
  const { result } = await exec(
    board,
    `const ids = editor.getCurrentPageShapes().map(({ id }) => id)
    return { ids, [editor.getShape('db').id]: ['shape:none', 'a "shape:db'] }`,
  )
  expect(result.ids.toSorted()).toEqual([...created, 'db', 'web', 'web>db'])
  expect(result.db).toEqual(['shape:none', 'a "shape:db'])
})

test("the editor calls a script's functions", async () => {
  const board = await pair()
  const { result } = await exec(
    board,
    `editor.run(() => editor.updateShape({ id: 'db', type: 'geo', y: 200 }))
    const hit = (id) => editor.getShapeAtPoint({ x: 50, y: 30 }, { hitInside: true, filter: (shape) => shortId(shape) === id })
    return [hit('web')?.id, hit('db')?.id]`,
  )
  expect(result).toEqual(['web', null])
  expect((await board.shapes()).db.y).toBe(200)
})

test('shapes are grouped and ungrouped where they are', async () => {
  const board = await pair()
  await exec(board, `editor.groupShapes(['web', 'db'], { groupId: 'both' })`)
  expect(await board.shapes()).toMatchObject({ both: { type: 'group' }, db: { in: 'both', x: 400 } })
  await expectSound(board)
  expect((await exec(board, `editor.ungroupShapes(['both'])`)).removed).toEqual(['both'])
  expect((await board.arrows())['web>db']).toMatchObject({ from: 'web', to: 'db' })
})

test('a script makes pages, and runs on the one that is asked for', async () => {
  const board = await pair()
  await exec(board, `editor.createPage({ id: 'page:two', name: 'Two' }).moveShapesToPage(['db'], 'page:two')`)
  const { result } = await exec(
    board,
    'return editor.getCurrentPageShapes().map((shape) => shortId(shape))',
    { page: 'Two' },
  )
  expect(result).toEqual(['db'])
  await expectSound(board)
})

test.each([
  ['null.x', 'TypeError on line 2'],
  ['const = 1', 'SyntaxError on line 2'],
  ['throw new Error("Stop")', 'Error on line 2: Stop.'],
  ['throw "Stop"', 'Stop'],
  [`editor.nudgeShapes(['dbb'], { x: 1, y: 1 })`, /line 2.*no shape has the id "dbb".*"db"/],
  [`editor.createShap({})`, /line 2.*not available.*createShape/],
  [`editor.updateShape({ id: 'db', type: 'geo', props: { color: 'teal' } })`, /line 2.*color/],
  ['editor.run(() => {\nnull.x })', /line 3/],
  ['console.log("So far"); null.x', 'So far'],
])('%j fails with its cause, and what came before it is not kept', async (code, cause) => {
  const problem = await failure(await pair(), `editor.deleteShape('web')\n${code}`)
  expect(problem).toMatchObject({ status: 400, code: 'script_failed', detail: expect.stringMatching(cause) })
})

test('a shape that a person locked refuses the whole script', async () => {
  const board = await pair()
  await exec(board.as(await person('Pat')), `editor.toggleLock(['db'])`)
  for (const change of [
    `deleteShape('db')`,
    `toggleLock(['db'])`,
    `updateShape({ id: 'db', type: 'geo', x: 9 })`,
  ]) {
    const problem = await failure(board, `editor.createShape({ type: 'geo' }).${change}`)
    expect(problem, change).toMatchObject({ status: 409, code: 'locked' })
  }
})

test('a script sent twice under one key runs once', async () => {
  const board = await newBoard()
  const send = () =>
    exec(
      board,
      `editor.createShape({ type: 'geo' }); return Math.random()`,
      {},
      { 'idempotency-key': 'once' },
    )
  expect(await send()).toEqual(await send())
  expect((await board.listing()).shapes).toHaveLength(1)
})

test.each([
  ['rotate', 'editor.rotateShapesBy('],
  ['group shapes', 'editor.groupShapes('],
  ['getShapePageBounds', 'editor.getShapePageBounds('],
  ['geo props', 'verticalAlign'],
  ['zzzz', 'Nothing matches'],
])('help searches the Editor API for %j', async (topic, found) => {
  expect((await json(request('GET', `/api/help?${new URLSearchParams({ topic })}`))).text).toContain(found)
})
