import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { expectSound } from '../support/soundness.ts'
import { exec, failure } from './support.ts'

/** A script is given only a part of its board at first, and must not be able to tell. */

const PAGES = ['One', 'Two', 'Three', 'Four', 'Five']
const fivePages = () =>
  newBoard(
    ...PAGES.map((page, i) => ({
      page,
      shapes: [box(`a${i}`, 0, 0), box(`b${i}`, 400, 0)],
      arrows: [{ id: `link${i}`, from: `a${i}`, to: `b${i}` }],
    })),
  )

test('a script finds shapes that its text does not name, on any page', async () => {
  const board = await fivePages()
  const binding = Object.values(await board.records()).find(({ toId }) => toId === 'shape:b3').id
  const results = {
    "[0, 1, 2, 3, 4, 5].map((i) => editor.getShape('b' + i)?.x ?? 'none')": [400, 400, 400, 400, 400, 'none'],
    "editor.store.has('shape:a' + 4)": true,
    "getArrowBindings('link' + 2).end.toId": 'b2',
    [`editor.getBinding('${binding}').toId`]: 'b3',
    'editor.getPages().map((page) => editor.getPageShapeIds(page).size)': [0, 3, 3, 3, 3, 3],
    "editor.store.allRecords().filter(({ typeName }) => typeName === 'shape').length": 15,
    "editor.setCurrentPage(editor.getPages()[2])['getCurrent' + 'PageShapes']().length": 3,
    "(() => { try { return editor['getPageShapeIds'](editor.getPages()[1]).size } catch { return 'caught' } })()": 3,
  }
  for (const [code, result] of Object.entries(results))
    expect((await exec(board, `return ${code}`)).result, code).toEqual(result)
})

test('its edits reach arrows and other pages, and an id that is in use elsewhere is not made twice', async () => {
  const board = await fivePages()
  expect(await exec(board, "editor.nudgeShapes(['a' + 3], { x: 0, y: 50 })")).toMatchObject({
    updated: ['a3'],
  })
  expect((await exec(board, "editor.deleteShapes(['b1'])")).removed).toEqual(['b1'])
  const code = "if (!editor.getShape('a' + 2)) editor.createShape({ id: 'a' + 2, type: 'note' })"
  expect(await exec(board, code)).toMatchObject({ created: [], updated: [] })
  expect((await exec(board, 'editor.deletePage(editor.getPages()[5])')).removed.toSorted()).toEqual([
    'a4',
    'b4',
    'link4',
  ])
  expect((await failure(board, "editor.nudgeShapes(['nowhere'], { x: 1, y: 0 })")).detail).toContain(
    'no shape has the id',
  )
  await expectSound(board)
})

test('removing a shape leaves whole the arranged frame at the far end of its arrow', async () => {
  const board = await newBoard({
    shapes: [
      box('outside', -600, 0),
      { id: 'row', type: 'frame', layout: 'row', x: 0, y: 0 },
      ...['a', 'b', 'c'].map((id) => ({ id, in: 'row', text: id })),
    ],
    arrows: [{ from: 'outside', to: 'c' }],
  })
  const inRow = async () => (await board.listing()).shapes.filter(({ id }) => id !== 'outside')
  const before = await inRow()
  await exec(board, "editor.deleteShapes(['outside'])")
  expect(await inRow()).toEqual(before)
})

test('a nudged arrow meets the shape that covers its end, whether or not the script has read the page', async () => {
  const board = await newBoard({
    shapes: [box('a', 0, 0), box('b', 400, 0), box('cover', 380, -20, { w: 300, h: 300 })],
    arrows: [{ id: 'link', from: 'a', to: 'b' }],
  })
  await exec(board, "editor.bringToFront(['cover'])")
  const results = []
  for (const start of ['', 'editor.getCurrentPageShapes();']) {
    const code = `${start} editor.nudgeShapes(['link'], { x: 3, y: 3 }); return editor.getBindingsFromShape('link', 'arrow').length`
    results.push((await exec(await board.duplicate(), code)).result)
  }
  expect(results[0]).toBe(results[1])
})
