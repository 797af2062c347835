import { expect, test } from 'vitest'
import { box } from '../support/geometry.ts'
import { refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'
import { stage, texts } from './support.ts'

/** Tries to move the shape b by each path, and gives the refusals. */
async function movesOf(ada) {
  const file = JSON.parse(String(await ada.export('tldr')))
  file.records.find(({ id }) => id === 'shape:b').x = 9
  const refusals = [
    await ada.refuses({ shapes: [{ id: 'b', x: 900 }] }),
    await ada.refuses({ shapes: [{ id: 'b', x: 900 }], as: 'helper' }),
    await refusal(ada.send('exec', { code: "editor.deleteShape('shape:b')" })),
    await refusal(ada.request('POST', '/import?name=b.tldr&replace=true', file)),
  ]
  const tab = await openTab(ada, { headers: ada.headers })
  await tab.push([{ ...tab.records()['shape:b'], x: 9 }])
  expect((await ada.shapes()).b.x).toBe(400)
  return [...new Set(refusals.map(({ status, code }) => `${status} ${code}`))]
}

test('a stop blocks every write, after an ack and an eviction too, until a person resumes the agent', async () => {
  const { ada, bo, pat, steer } = await stage()
  await ada.call('inbox', { ack: [await steer('Stop.')] })
  await ada.evict()
  expect(await movesOf(ada)).toEqual(['403 stopped'])
  expect(await refusal(ada.send('deleteBoard'))).toMatchObject({ code: 'stopped' })
  expect(await refusal(bo.send('resumeAgent', { agent: 'Ada' }))).toMatchObject({ status: 403 })
  await bo.call('sendMessage', { text: 'resume', to: 'Ada' })
  await bo.draw({ shapes: [{ id: 'a', x: 5 }] })
  await ada.refuses({ remove: ['a'] })
  await pat.call('resumeAgent', { agent: 'Ada' })
  await ada.draw({ remove: ['a'] })
  expect(texts(await ada.call('inbox')).at(-1)).toContain('resumed you')
})

test('stop and resume reach all agents, and a sentence or an agent stops nobody', async () => {
  const { ada, bo, steer } = await stage()
  await steer('Stop using red')
  await bo.call('sendMessage', { text: 'stop', to: 'Ada' })
  await ada.draw({ shapes: [{ id: 'a', x: 5 }] })
  await steer('stop', null)
  for (const each of [ada, bo])
    expect(await each.refuses({ remove: ['a'] })).toMatchObject({ code: 'stopped' })
  await steer('resume', null)
  await bo.draw({ remove: ['a'] })
  expect(texts(await bo.call('inbox'))).toEqual(['resume'])
})

test('in plan mode an agent writes only once its ask to execute is approved', async () => {
  const { ada, pat } = await stage()
  await pat.call('setAgentMode', { agent: 'Ada', mode: 'plan' })
  for (const answer of ['reject', 'approve']) {
    expect(await ada.refuses({ remove: ['a'] })).toMatchObject({ code: 'planning' })
    await pat.call('answerAsk', {
      id: (await ada.call('createAsk', { question: 'Remove a?', mode: 'execute' })).id,
      answer,
    })
  }
  await ada.draw({ remove: ['a'] })
})

const FRAMED = {
  shapes: [
    { id: 'zone', type: 'frame', x: 0, y: 400, w: 900, h: 500 },
    { ...box('p', 50, 500), in: 'zone' },
    { ...box('q', 500, 500), in: 'zone' },
  ],
  arrows: [{ from: 'p', to: 'a' }],
}

test('a fence holds on every path, and only a person lifts it', async () => {
  const { ada, pat } = await stage(FRAMED)
  await pat.call('setFence', { agent: 'Ada', shapes: ['zone'] })
  expect((await ada.call('inbox')).messages).toMatchObject([
    { text: expect.stringContaining('fenced you'), shapes: ['zone'] },
  ])
  expect((await ada.refuses({ arrows: [{ from: 'q', to: 'b' }] })).detail).toContain(
    'the arrow "q>b". Both ends',
  )
  expect(await movesOf(ada)).toEqual(['403 fenced'])
  expect(await refusal(ada.send('setFence', { agent: 'Ada', shapes: [] }))).toMatchObject({ status: 403 })
  expect(await refusal(ada.send('renameBoard', { title: 'Mine' }))).toMatchObject({ code: 'fenced' })
  await pat.call('setFence', { agent: 'Ada', shapes: [] })
  await ada.draw({ remove: ['b'] })
})

test('a fence is judged with descendants and bindings', async () => {
  const { ada, pat } = await stage(FRAMED)
  await pat.call('setFence', { agent: 'Ada', shapes: ['zone'] })
  for (const input of [
    { shapes: [{ id: 'new' }] },
    { shapes: [{ id: 'q', in: '' }] },
    { shapes: [{ id: 'b', in: 'zone' }] },
    { arrows: [{ from: 'q', to: 'b' }] },
    { arrows: [{ id: 'p>a', to: 'q' }] },
    { arrows: [{ id: 'p>a', text: 'Mine' }] },
    { remove: ['p'] },
    { page: 'Elsewhere', shapes: [{ id: 'new' }] },
  ])
    expect(await ada.refuses(input), JSON.stringify(input)).toMatchObject({ code: 'fenced' })
  await ada.draw({
    shapes: [
      { id: 'p', x: 120, text: 'Moved' },
      { id: 'r', in: 'zone' },
    ],
    arrows: [{ from: 'q', to: 'r' }],
  })
  await ada.draw({ remove: ['q'] })
  await pat.call('setFence', { agent: 'Ada', shapes: ['p', 'b'] })
  await ada.draw({ shapes: [{ id: 'p', color: 'red' }], arrows: [{ from: 'p', to: 'b' }] })
})

test("what a person holds is not an agent's to change, until they let go or leave", async () => {
  const { ada, pat } = await stage(FRAMED)
  const tab = await openTab(pat, { headers: pat.headers })
  const hold = async (...held: string[]) => {
    const viewport = { x: 0, y: 0, w: 9, h: 9 }
    tab.socket.send(JSON.stringify({ type: 'attention', page: 'page:page', viewport, selected: [], held }))
    // A socket's messages are handled in order.
    await tab.push([{ ...tab.records()['page:page'], name: crypto.randomUUID() }])
  }
  await hold('shape:b', 'shape:q')
  await ada.evict()
  expect(await movesOf(ada)).toEqual(['409 held'])
  for (const input of [{ shapes: [{ id: 'zone', x: 50 }] }, { remove: ['zone'] }])
    expect((await ada.refuses(input)).detail).toContain('"Pat" is dragging or editing "q"')
  await ada.draw({ shapes: [{ id: 'a', color: 'red' }] })
  await hold('shape:q')
  await ada.draw({ remove: ['b'] })
  tab.socket.close()
  await expect.poll(async () => (await ada.send('draw', { remove: ['q'] })).status).toBe(200)
})
