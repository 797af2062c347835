import { expect, test } from 'vitest'
import { overlaps } from '../../shapes/geometry.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { stage } from '../steering/support.ts'
import { agent, refusal } from '../support/http.ts'
import { connect } from '../support/mcp.ts'
import { calling, textOf } from '../support/model.ts'
import { BLIND, drawing, endless, lastOf, model, withFairy } from '../fairies/support.ts'

const splitting = (...parts) => calling('tasks', { action: 'split', parts })
const chain = (prefix, length) => ({
  shapes: Array.from({ length }, (_, i) => ({
    id: `${prefix}${i}`,
    text: `Step ${i} of the ${prefix} part`,
  })),
  arrows: Array.from({ length: length - 1 }, (_, i) => ({ from: `${prefix}${i}`, to: `${prefix}${i + 1}` })),
})
const statuses = async (board) => (await board.call('listTasks')).tasks.map(({ status }) => status)
const next = async (board) => (await board.call('inbox', { wait: 30 })).messages[0]

test('a fairy leads another and an outside agent: it splits, waits for both, reviews and answers', async () => {
  const { ada, pat, name, sent, outcomeOf } = await withFairy(
    [
      splitting({ title: 'Billing', note: 'Show refunds', owner: 'Mate' }, { title: 'Search', owner: 'Ada' }),
      'I am waiting.',
      calling('draw', { arrows: [{ from: 'bill0', to: 'find0' }] }),
      'Both are mapped.',
    ],
    BLIND,
  )
  const mates = model.script('Mate', calling('draw', chain('bill', 6)), 'Billing is drawn.')
  await pat.call('createFairy', { name: 'Mate', ...BLIND })
  const { id, lead } = await pat.call('askTeam', { text: 'Map the shop', members: ['Ada', name, 'mate'] })
  expect(lead).toBe(name)

  expect((await next(ada)).text).toMatch(/^Task t2 "Search" is yours.*"part2" is yours alone/)
  await expect.poll(() => statuses(pat)).toEqual(['done', 'todo'])
  await expect.poll(() => sent.length).toBe(2)
  expect((await pat.call('listFairies')).fairies[0].activity).toBe('Waiting for its team')
  expect(lastOf(sent[0])).toMatch(/Map the shop\nYou lead a team for this request, with "Ada", "Mate"/)
  expect(lastOf(mates[0])).toMatch(/Its note: Show refunds/)

  await ada.call('claimTask', { id: 't2' })
  expect(await ada.refuses({ shapes: [{ id: 'bill0', text: 'Mine' }] })).toMatchObject({ code: 'taken' })
  expect(await ada.refuses({ shapes: [{ id: 'new', in: 'part1' }] })).toMatchObject({ code: 'taken' })
  expect((await ada.draw(chain('find', 6))).notes).toEqual([
    'new shapes went in "part2", the frame of your task',
  ])
  await ada.call('updateTask', { id: 't2', status: 'done', note: 'Search is drawn.' })

  expect(await outcomeOf(id)).toBe('done: Both are mapped.')
  expect(lastOf(sent[2])).toMatch(
    /t1 "Billing" done in "part1": "Billing is drawn."\nt2 .*"Search is drawn."/,
  )
  const shapes = await pat.shapes()
  expect([shapes.bill5.in, shapes.find5.in, overlaps(shapes.part1, shapes.part2)]).toEqual([
    'part1',
    'part2',
    false,
  ])
  expect(await pat.arrows()).toHaveProperty(['bill0>find0'])
  await ada.draw({ shapes: [{ id: 'bill0', text: 'Open to all again' }] })
  await expect.poll(() => ada.hastenJobs('teams', 'fairies')).toEqual([])
})

test('helpers work side by side under their fairy, can only draw, and are gone when they are done', async () => {
  const { pat, name, ask } = await withFairy(
    [
      splitting({ title: 'Left', owner: 'helper' }, { title: 'Right', owner: 'helper' }),
      'Waiting.',
      'All done.',
    ],
    BLIND,
  )
  // Neither is answered until both have asked.
  const { promise, resolve } = Promise.withResolvers()
  const left = model.script(`${name}/helper 1`, () => promise.then(() => drawing('l')), 'Left is done.')
  model.script(`${name}/helper 2`, () => (resolve(), drawing('r')), 'Right is done.')
  expect(await ask('Draw both')).toBe('done: All done.')
  expect(await pat.shapes()).toMatchObject({ l: { in: 'part1', by: `${name}/helper 1` }, r: { in: 'part2' } })
  expect(left[0].tools.map((tool) => tool.function.name).toSorted()).toEqual(['draw', 'scene'])
  expect(textOf(left[0].messages[0])).not.toMatch(/helpers/)
  expect((await pat.call('listFairies')).fairies.map((fairy) => fairy.name)).toEqual([name])
  await pat.call('undo', { agent: name })
  expect(await pat.shapes()).toEqual({})
})

test('a stop of the lead calls its team off', async () => {
  const { pat, name, tell, outcomeOf } = await withFairy(
    [splitting({ title: 'Slow', owner: 'helper' }), 'Waiting.'],
    BLIND,
  )
  const slow = model.script(`${name}/helper 1`, endless)
  const first = await tell('Draw it')
  await expect.poll(() => slow.length).toBe(1)
  await tell('Stop')
  expect(await outcomeOf(first)).toBe('failed: Stopped.')
  await expect.poll(() => statuses(pat)).toEqual(['failed'])
  await expect.poll(async () => (await pat.call('listFairies')).fairies.length).toBe(1)
})

test('outside agents make a team with no model, and the lead hears of a member that is late or has left', async () => {
  const { ada, pat, bo } = await stage()
  await pat.call('askTeam', { text: 'Map it', members: ['Ada', 'Bo', 'Cy', 'Di'] })
  await ada.call('inbox', { ack: [(await next(ada)).id] })
  const parts = ['Bo', 'Cy', 'Di'].map((owner) => ({ title: `For ${owner}`, note: 'The brief', owner }))
  const { text } = await connect()
  expect(await text('tasks', { board: ada.id, action: 'split', parts })).toMatch(
    /t1.*Bo.*part1[^]*t3.*Di.*part3/,
  )

  await bo.call('sendMessage', { replyTo: (await next(bo)).id, text: 'Drawn' })
  await pat.call('endAgent', { agent: 'Cy' })
  await expect.poll(() => statuses(pat)).toEqual(['done', 'failed', 'todo'])
  await ada.sql('UPDATE team_tasks SET due = 0')
  await ada.as(agent('Di')).call('inbox')
  expect((await next(ada)).text).toMatch(/^Team: .*\nt1 .*"Drawn"\nt2 .*owner left.*\nt3 .*within 30 minutes/)
})

test('a split that cannot work is refused, and leaves nothing', async () => {
  const { ada, pat } = await stage({
    shapes: [
      { id: 'f', type: 'frame', x: 0, y: 500, w: 400, h: 400 },
      { id: 'g', type: 'frame', in: 'f', x: 50, y: 600, w: 100, h: 100 },
    ],
  })
  const clock = await ada.clock()
  const why = async (parts, more = {}) => (await refusal(ada.send('splitWork', { parts, ...more }))).detail
  const title = 'Part'
  expect(
    await why([
      { title, frame: 'f' },
      { title, frame: 'g' },
    ]),
  ).toMatch(/parts\[1].frame: it overlaps "f"/)
  expect(await why([{ title }, { title, frame: 'a' }])).toMatch(/"a" is not a frame/)
  expect(await why([{ title, owner: 'helper' }])).toMatch(/No model is set up/)
  expect(await why([{ title }], { as: 'scout' })).toMatch(/A worker cannot split/)
  expect(await why(Array.from({ length: LIMITS.teamTasks + 1 }, () => ({ title })))).toMatch(/20/)
  expect((await refusal(pat.send('askTeam', { text: 'Go', members: ['Ada', 'ada'] }))).detail).toMatch(
    /two different/,
  )
  expect([await ada.clock(), await statuses(ada)]).toEqual([clock, []])
})

test('a part that ends with no word does not have its brief given as its result', async () => {
  const { ada, bo } = await stage()
  await ada.call('splitWork', { parts: [{ title: 'Riders', note: 'Draw them' }] })
  await bo.call('claimTask')
  await bo.call('updateTask', { id: 't1', status: 'done' })
  expect((await next(ada)).text).toMatch(/\nt1 "Riders" done in "part1"$/)
})
