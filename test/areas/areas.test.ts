import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { stage, texts } from '../steering/support.ts'
import { box } from '../support/geometry.ts'
import { refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'
import { tokens } from '../support/tokens.ts'

const frame = (id, y) => ({ id, type: 'frame', x: 0, y, w: 2000, h: 400 })
const ZONE = { frame: 'zone', instruction: 'Translate it', agent: 'Bo' }
const isQuiet = (board) =>
  expect.poll(() => board.sql('SELECT 1 FROM zone_entries WHERE due IS NOT NULL')).toEqual([])

test('Make Real puts a card beside the sketch, and a run on that card is its next version, with the marks on it', async () => {
  const { ada, pat } = await stage()
  const first = await pat.call('makeReal', { shapes: ['a', 'b'], text: 'Dark theme' })
  expect(first).toMatchObject({ card: 'real1', to: 'Ada' })
  const [job] = (await ada.call('inbox')).messages
  expect(job).toMatchObject({
    from: 'Pat',
    shapes: ['a', 'b', 'real1'],
    text: expect.stringMatching(/look, ids \["a","b"].*"real1".*Dark theme/s),
  })
  await ada.draw({ shapes: [{ id: 'real1', text: '<h1>One</h1>' }] })

  const { b, real1 } = await ada.shapes()
  expect(real1.x).toBeGreaterThan(b.x + b.w)
  await pat.draw({ shapes: [{ id: 'mark', type: 'text', text: 'Bigger', x: real1.x + 50, y: real1.y + 90 }] })
  await pat.call('makeReal', { shapes: ['real1'] })
  expect((await ada.call('inbox')).messages).toMatchObject([
    { shapes: ['real1', 'mark', 'real2'], text: expect.stringContaining('next version of the page "real1"') },
  ])
  expect(await ada.shapes()).toMatchObject({
    real1: { title: 'Page v1', text: '<h1>One</h1>' },
    real2: { title: 'Page v2' },
  })
})

test("what comes to rest in a zone is a job once, and what was there, passes through or is its agent's own is none", async () => {
  const { ada, bo, pat } = await stage({
    shapes: [frame('zone', 500), { ...box('old', 20, 520), in: 'zone' }],
  })
  expect((await refusal(ada.send('setArea', ZONE))).status).toBe(403)
  expect((await refusal(pat.send('setArea', { ...ZONE, agent: 'Adda' }))).detail).toContain(
    'Did you mean "Ada"?',
  )
  await pat.call('setArea', ZONE)
  const tab = await openTab(pat, { headers: pat.headers })
  const put = (id, parentId) => tab.push([{ ...tab.records()[`shape:${id}`], parentId }])
  const { parentId: page } = tab.records()['shape:a']

  const hold = (...held) =>
    tab.socket.send(
      JSON.stringify({ type: 'attention', page, viewport: { x: 0, y: 0, w: 9, h: 9 }, selected: [], held }),
    )
  hold('shape:b')
  await put('b', 'shape:zone')
  await put('a', 'shape:zone')
  expect((await bo.call('inbox', { wait: 20 })).messages).toMatchObject([
    { shapes: ['a'], text: expect.stringMatching(/"Pat" gave it: Translate it$/) },
  ])
  await put('b', page)
  hold()
  for (const id of ['a', 'old']) for (const parent of [page, 'shape:zone']) await put(id, parent)
  await bo.draw({ shapes: [{ id: 'result', in: 'zone' }] })
  await isQuiet(bo)
  expect(texts(await bo.call('inbox'))).toEqual([])
})

test('zones stop taking what agents put in them at the limit, until a person acts', async () => {
  const { ada, bo, pat } = await stage({ shapes: [frame('zone', 500)] })
  await pat.call('setArea', ZONE)
  await ada.sql('UPDATE zone_chain SET jobs = ?', LIMITS.zoneChain - 1)
  const jobsFrom = async (who, id) => {
    await who.draw({ shapes: [{ id, in: 'zone' }] })
    await isQuiet(bo)
    return [(await bo.call('inbox')).messages.length, (await pat.call('listAreas')).paused]
  }
  expect([await jobsFrom(ada, 'x'), await jobsFrom(ada, 'y'), await jobsFrom(pat, 'z')]).toEqual([
    [1, true],
    [0, true],
    [1, false],
  ])
})

test('an area note comes with a reading or a drawing in its frame, within the budget, and nowhere else', async () => {
  const { ada, pat } = await stage({
    shapes: [
      frame('area', 500),
      ...Array.from({ length: 15 }, (_, i) => ({ ...box(`s${i}`, 20 + 120 * i, 520), in: 'area' })),
    ],
  })
  await pat.call('setArea', { frame: 'area', note: 'Use French\nnames' })
  const line = 'area "area" note by "Pat": "Use French\\nnames"'
  expect((await ada.draw({ shapes: [{ id: 's0', text: 'Un' }] })).notes).toEqual([line])
  expect((await ada.draw({ shapes: [{ id: 'a', text: 'One' }] })).notes).toEqual([])
  expect([await ada.text({ ids: ['s1'] }), await ada.text({ ids: ['a'] })]).toEqual([
    expect.stringContaining(line),
    expect.not.stringContaining('French'),
  ])
  expect(tokens(await ada.text({ ids: ['area'], budget: 200 }))).toBeLessThanOrEqual(200)
  expect((await pat.call('setArea', { frame: 'area' })).areas).toEqual([])
})
