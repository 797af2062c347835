import { expect, test } from 'vitest'
import { refusal } from '../support/http.ts'
import { pictureOf } from '../support/images.ts'
import { boardWith, card, uniqueWord } from '../library/support.ts'
import { openTab } from '../support/tab.ts'

const frame = (id, x, y) => ({ id, type: 'frame', x, y, w: 300, h: 200 })
const stopsOf = ({ stops }) => stops.map(({ shapes }) => shapes.map(({ id }) => id).join())

test('a board has a tour of its frames in reading order, and saved tours follow their shapes', async () => {
  const board = await boardWith('Toured', [
    frame('third', 0, 400),
    frame('second', 400, 0),
    frame('first', 0, 30),
  ])
  await board.draw({ page: 'More', shapes: [{ id: 'loose' }] })
  const why = async (stops, name = 'Intro') => (await refusal(board.send('setTour', { name, stops }))).detail
  expect(await why([{ shapes: ['frist'] }])).toMatch(/^stops\[0].shapes\[0]: .*Did you mean "first"/)
  expect(await why([{ shapes: ['first', 'loose'] }])).toMatch(/different pages/)
  expect(await why([{ shapes: ['first'] }], 'frames')).toMatch(/Choose another/)
  await board.call('setTour', {
    name: 'Intro',
    stops: [{ shapes: ['second'], text: 'Here' }, { shapes: ['third'] }],
  })
  expect((await board.call('listTours')).tours.map(stopsOf)).toEqual([
    ['second', 'third'],
    ['first', 'second', 'third', 'loose'],
  ])
  await board.draw({ shapes: [{ id: 'second', x: 900 }], remove: ['third'] })
  expect((await board.call('listTours')).tours[0].stops).toMatchObject([
    { text: 'Here', area: { x: 900, w: 300 } },
  ])

  await board.call('present', { tour: 'intro' })
  expect((await board.pat.call('present', {})).presenting).toEqual({ by: 'Ada', tour: 'Intro', stop: 0 })
  expect((await board.call('present', {})).presenting).toBeUndefined()
})

test("a presentation ends once its presenter's tab has gone, or its agent has been ended", async () => {
  const board = await boardWith('Talk', [{ id: 'a' }])
  const presenter = async () => (await board.call('getPresentation')).presenting?.by
  const tab = await openTab(board)
  await board.pat.call('present', { tour: 'Frames' })
  expect(await presenter()).toBe('Pat')
  tab.socket.close()
  await expect.poll(presenter, { interval: 200 }).toBeUndefined()

  await board.call('present', { tour: 'Frames' })
  await board.pat.call('endAgent', { agent: 'Ada' })
  expect((await board.pat.call('getPresentation')).presenting).toBeUndefined()
})

test('a picture of an area shows just that area, wherever it cuts the shapes', async () => {
  const board = await boardWith(
    'Cut',
    [
      frame('f', 0, 0),
      { id: 'n', type: 'note', text: 'Hi', x: 400, y: 0 },
      { ...card('c', '# Words'), x: 700, y: 0 },
    ],
    { arrows: [{ from: 'f', to: 'n', text: 'to' }] },
  )
  for (const view of [
    '-310,-50,320,180',
    '350.5,150,320,180',
    '595,-175,320,180',
    '1290,0,320,180',
    '9000,0,320,180',
  ])
    expect(pictureOf(await board.export('png', { view, scale: 1 }))).toMatchObject({
      width: 320,
      height: 180,
    })
  expect((await board.read('export', { view: '0,0,0,5' })).status).toBe(400)
})

test('an HTML export holds every page, and followed files only if asked, and nothing of another board', async () => {
  const other = await boardWith(uniqueWord(), [card('far', 'Farawayword')])
  const spec = {
    mark: 'bar',
    encoding: { x: { field: 'name', type: 'nominal' }, y: { field: 'n', type: 'quantitative' } },
  }
  const board = await boardWith(
    '</title><script>alert(1)</script>',
    [
      { id: 'link', text: `[[${other.id}#far]]` },
      { id: 'env', type: 'markdown', text: '# Hunterheading\nhunterword', follows: 'notes.md' },
      { id: 'data', type: 'table', text: 'name,n\nhunterrow,1', follows: 'pay.csv' },
      { id: 'plot', type: 'chart', spec },
    ],
    { arrows: [{ from: 'data', to: 'plot' }] },
  )
  await board.draw({ page: '<b>Second</b>', shapes: [{ id: 'two', text: 'Secondword' }] })
  await board.call('setTour', {
    name: 'Intro',
    stops: [{ shapes: ['two'], text: '"><script>alert(2)</script>' }],
  })
  const exported = async (more) => (await board.read('export', { format: 'html', ...more })).text()
  expect(await board.call('previewExport')).toMatchObject({
    pages: [{ shapes: 5 }, { shapes: 1 }],
    tours: ['Intro', 'Frames'],
    files: [],
    leftOut: ['notes.md', 'pay.csv'],
  })
  const page = await exported()
  expect([/Secondword/.test(page), page.match(/<script/g).length]).toEqual([true, 1])
  expect(page).not.toMatch(new RegExp(`hunter|Farawayword|${other.title}|<b>`, 'i'))
  expect((await exported({ followed: true })).match(/hunter\w+/gi)).toEqual(
    expect.arrayContaining(['hunterword', 'hunterrow']),
  )
  expect(await exported({ ids: ['link'] })).not.toMatch(/Secondword|alert\(2\)/)
})
