import { expect, test } from 'vitest'
import { refusal } from '../support/http.ts'
import { revertMigrationsAfter } from '../support/migrations.ts'
import { connect } from '../support/mcp.ts'
import { stage, texts } from './support.ts'

test('a task goes to one claimant, after those that it waits on, and its owner is told when it is ready', async () => {
  const { ada, bo, pat } = await stage()
  await pat.call('createTask', { title: 'First', shapes: ['a'] })
  await pat.call('createTask', { title: 'Second', after: ['t1'], owner: 'Bo' })
  expect(await refusal(bo.send('claimTask', { id: 't2' }))).toMatchObject({ code: 'not_ready' })
  const claims = await Promise.all([1, 2, 3].map(() => ada.send('claimTask', { id: 't1' })))
  expect(claims.map(({ status }) => status).toSorted()).toEqual([200, 409, 409])
  expect(await refusal(bo.send('updateTask', { id: 't1', status: 'done' }))).toMatchObject({ code: 'taken' })
  expect([await bo.call('claimTask'), texts(await bo.call('inbox'))]).toEqual([{}, []])

  await ada.call('updateTask', { id: 't1', status: 'done' })
  expect(await ada.call('claimTask')).toEqual({})
  expect(texts(await bo.call('inbox'))).toEqual([expect.stringContaining('t2 "Second" is yours')])
  expect(await bo.call('claimTask')).toMatchObject({ task: { id: 't2', status: 'doing', owner: 'Bo' } })
})

test('a task cannot wait on itself or on nothing, and a refusal leaves none', async () => {
  const { ada } = await stage()
  const { text } = await connect()
  const board = ada.id
  await text('tasks', { board, title: 'First' })
  await text('tasks', { board, action: 'add', title: 'Second', after: ['t1'], shapes: ['b'] })
  expect(await refusal(ada.send('updateTask', { id: 't1', after: ['t2'] }))).toMatchObject({ field: 'after' })
  expect(await refusal(ada.send('createTask', { title: 'Third', after: ['t9'] }))).toMatchObject({
    field: 'after',
  })
  expect(await text('tasks', { board })).toBe('t1 todo "First"\nt2 todo "Second" waits on t1 about b')
  await text('tasks', { board, action: 'delete', id: 't1' })
  expect(await text('tasks', { board, action: 'claim' })).toBe('t2 doing "Second" owner "Ada" about b')
})

test('an empty owner frees a task, unless an agent gives it for work in hand or ended', async () => {
  const { ada, pat } = await stage()
  const ownerAfter = async (caller, change) =>
    (await caller.call('updateTask', { id: 't1', owner: '', ...change })).owner
  await pat.call('createTask', { title: 'Map', owner: 'Bo' })
  expect([
    await ownerAfter(pat, {}),
    await ownerAfter(ada, { status: 'doing' }),
    await ownerAfter(ada, { note: 'Half way' }),
    await ownerAfter(ada, { status: 'todo' }),
    await ownerAfter(ada, { status: 'doing' }),
    await ownerAfter(ada, { status: 'done' }),
    await ownerAfter(pat, {}),
  ]).toEqual([undefined, 'Ada', 'Ada', undefined, 'Ada', 'Ada', undefined])
})

test('a task keeps its brief under later notes, and its claimant reads both whole', async () => {
  const { ada, bo, pat } = await stage()
  const { text } = await connect()
  const board = ada.id
  const [brief, reason] = [`${'Draw it. '.repeat(880)}Label it.`, `${'No luck. '.repeat(880)}Try a frame.`]
  await pat.call('createTask', { title: 'Map', note: 'A first thought' })
  await pat.call('createTask', { title: 'Other' })
  await pat.call('updateTask', { id: 't1', note: brief })
  await bo.call('claimTask')
  await bo.call('updateTask', { id: 't1', note: 'Half way' })
  await bo.call('updateTask', { id: 't1', status: 'todo' })
  await bo.call('updateTask', { id: 't1', note: reason })
  expect(await pat.call('updateTask', { id: 't1', owner: '' })).toMatchObject({ brief, note: reason })

  expect(await text('tasks', { board })).toMatch(/^t1 .{0,850}\nt2 todo "Other"\nList with an id/)
  const both = `brief "${brief}" note "${reason}"\nThat is its latest note. Call timeline with kind "task" for the others, and who wrote them.`
  expect(await text('tasks', { board, id: 't1' })).toBe(`t1 todo "Map" ${both}`)
  expect(await text('tasks', { board, action: 'claim' })).toBe(`t1 doing "Map" owner "Ada" ${both}`)
  expect(await text('call', { operation: 'timeline', input: { board, kind: 'task' } })).toMatch(
    /Bo.*Half way/,
  )
  expect(await text('tasks', { board, id: 't1', status: 'todo', note: 'Later' })).toBe(
    't1 todo "Map" owner "Ada" note "Later" (brief kept) (only its owner can claim it; owner "" frees it)',
  )
  await text('tasks', { board, id: 't1', status: 'done', note: 'Drawn' })
  expect(await text('tasks', { board })).toMatch(/^t1 done "Map" owner "Ada" note "Drawn"\n/)
  expect((await pat.call('listTasks', { id: 't1' })).tasks).toMatchObject([{ brief, note: 'Drawn' }])
  expect(await refusal(pat.send('listTasks', { id: 't9' }))).toMatchObject({ status: 404, field: 'id' })
})

test('tasks that were stored without briefs keep their notes, and get the briefs that are known', async () => {
  const { ada, bo } = await stage()
  await ada.call('createTask', { title: 'Waiting', note: 'Draw it' })
  await ada.call('createTask', { title: 'Ended' })
  await ada.call('updateTask', { id: 't2', status: 'done', note: 'Drawn' })
  await ada.call('splitWork', {
    parts: [
      { title: 'Shared', owner: 'Bo' },
      { title: 'Bare', owner: 'Cy' },
    ],
  })
  await bo.call('updateTask', { id: 't3', status: 'doing', note: 'Half way' })
  await revertMigrationsAfter(ada, 7)
  await ada.sql("UPDATE team_tasks SET brief = 'Map billing' WHERE task = 't3'")
  await ada.evict()
  expect((await ada.call('listTasks')).tasks.map(({ brief, note }) => [brief, note])).toEqual([
    ['Draw it', 'Draw it'],
    [undefined, 'Drawn'],
    ['Map billing', 'Half way'],
    [undefined, undefined],
  ])
})

test('only a person answers an ask, once and from its options, and the answer wakes the agent', async () => {
  const { ada, bo, pat, agentOf } = await stage()
  const { id, status } = await ada.call('createAsk', { question: 'Ship it?', options: ['Yes', 'No'] })
  expect([status, (await agentOf('Ada')).state]).toEqual(['pending', 'waiting'])
  for (const each of [ada, bo])
    expect(await refusal(each.send('answerAsk', { id, answer: 'Yes' }))).toMatchObject({ status: 403 })
  expect(await refusal(pat.send('answerAsk', { id, answer: 'Maybe' }))).toMatchObject({ field: 'answer' })
  const waiting = ada.call('inbox', { wait: 50 })
  await pat.call('answerAsk', { id, answer: 'yes' })
  expect(texts(await waiting)).toEqual(['"Pat" answered a1 ("Ship it?"): Yes'])
  expect(await ada.call('getAsk', { id })).toMatchObject({
    status: 'answered',
    answer: 'Yes',
    answeredBy: 'Pat',
  })
  expect(await refusal(pat.send('answerAsk', { id, answer: 'No' }))).toMatchObject({ status: 409 })
})

test('an agent that waits on its ask gets the answer there, and not again', async () => {
  const { ada, pat } = await stage()
  const { text } = await connect()
  const asking = text('ask', { board: ada.id, question: 'Name it?', wait: 50 })
  await expect.poll(async () => (await pat.call('listAsks')).asks).toHaveLength(1)
  await pat.call('answerAsk', { id: 'a1', answer: 'Orders' })
  expect(await asking).toBe('a1 answered by "Pat": "Orders"')
  expect(texts(await ada.call('inbox'))).toEqual([])
})

test("an agent's state settles after silence, and a worker is under its agent", async () => {
  const { ada, agentOf } = await stage()
  await ada.draw({ as: 'tests', shapes: [{ id: 'a', x: 10 }] })
  expect(await agentOf('Ada/tests')).toMatchObject({ under: 'Ada', cursor: { page: 'page:page' } })
  const soon = Date.now() + 1e6
  for (const [worked, seen, state] of [
    [soon, soon, 'drawing'],
    [1, soon, 'thinking'],
    [1, 1, 'idle'],
  ]) {
    await ada.sql('UPDATE agents SET worked_at = ?, seen_at = ?', worked, seen)
    expect((await agentOf('Ada')).state).toBe(state)
  }
})

test("ending an agent closes its poll and its workers' asks, fails its messages and frees its tasks", async () => {
  const { ada, pat, steer, statusOf, agentOf } = await stage()
  await ada.call('createTask', { title: 'Draw' })
  await ada.call('claimTask')
  await ada.call('createAsk', { question: 'Which?', as: 'helper' })
  const id = await steer('For the worker', 'Ada/helper')
  const waiting = ada.call('inbox', { wait: 50 })
  await expect.poll(() => agentOf('Ada')).toMatchObject({ listening: true })
  await pat.call('endAgent', { agent: 'Ada' })
  expect(await waiting).toMatchObject({
    messages: [],
    ended: true,
    steering: expect.stringMatching(/^ENDED/),
  })
  expect(await statusOf(id)).toBe('failed')
  expect((await pat.call('listAsks')).asks).toEqual([])
  expect((await pat.call('listTasks')).tasks).toMatchObject([{ status: 'todo' }])
  expect(await agentOf('Ada/helper')).toBeUndefined()
  expect((await ada.call('scene')).steering).toMatch(/^ENDED/)
  expect((await ada.call('scene')).steering).toBeUndefined()
})

test('the timeline names who did what, by filter and by page', async () => {
  const { ada, pat, steer } = await stage()
  await steer('stop')
  await ada.call('report', { as: 'tests', text: 'ran the tests', evidence: '12 passed' })
  const lines = async (query) =>
    (await pat.call('timeline', query)).events.map(({ by, text }) => `${by} ${text}`)
  expect(await lines({})).toEqual(['Ada/tests ran the tests', 'Pat stopped Ada', 'Ada made 2 shapes'])
  expect(await lines({ by: 'Ada' })).toEqual(['Ada/tests ran the tests', 'Ada made 2 shapes'])
  expect(await lines({ kind: 'control' })).toEqual(['Pat stopped Ada'])
  const { cursor, events } = await pat.call('timeline', { limit: 2 })
  expect([events[0].evidence, await lines({ cursor })]).toEqual(['12 passed', ['Ada made 2 shapes']])
})

test("a worker's short name gives it a message, a task or a part, and makes no second agent", async () => {
  const { ada, pat } = await stage()
  await ada.call('inbox', { as: 'db' })
  await pat.call('sendMessage', { to: 'db', text: 'Hello' })
  await pat.call('createTask', { title: 'Index', owner: 'db' })
  await ada.call('splitWork', { parts: [{ title: 'Schema', owner: 'db' }] })
  expect((await pat.call('listTasks')).tasks.map(({ owner }) => owner)).toEqual(['Ada/db', 'Ada/db'])
  expect((await ada.call('inbox', { as: 'db' })).messages).toHaveLength(3)
  expect((await pat.call('listAgents')).agents.map(({ name }) => name)).toEqual(['Ada', 'Ada/db'])
})
