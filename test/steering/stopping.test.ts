import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { saysStop } from '../../durable-objects/board/features/steering/control.ts'
import { BLIND, drawing, endless, lastOf, model, withFairy } from '../fairies/support.ts'
import { agent, refusal } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { calling } from '../support/model.ts'
import { stage, texts } from './support.ts'

const splitting = (...owners) =>
  calling('tasks', { action: 'split', parts: owners.map((owner) => ({ title: 'Part', owner })) })
const never = () => new Promise(() => {})
const isStopped = async (board, name) =>
  !!(await board.call('listAgents')).agents.find((each) => each.name === name).stoppedBy

test('a message is a stop if it says nothing else', () => {
  const stops = [
    'stop',
    'Stop now',
    'please stop',
    'STOP!!!',
    'OK, stop it, please.',
    'no wait stop everything',
    'Ada, stop',
  ]
  const others = ['Stop using red', "don't stop", 'stop?', 'Add a bus stop', 'please', 'stopwatch']
  expect([...stops, ...others].filter((text) => saysStop(text, 'Ada'))).toEqual(stops)
})

test.each(['stop', 'end'])('a %s of the lead aborts the calls of its team to the model', async (how) => {
  const mate = `Mate ${how}`
  const { pat, name, tell } = await withFairy([splitting(mate, 'helper'), endless], BLIND)
  await pat.call('createFairy', { name: mate, ...BLIND })
  // No word ever comes, so only the stop itself can end these calls.
  for (const each of [mate, `${name}/helper 1`]) model.script(each, never)
  using openCalls = model.countOpenCalls()
  await tell('Draw it')
  await expect.poll(openCalls).toBe(3)

  await (how === 'stop' ? tell('Please stop') : pat.call('endAgent', { agent: name }))
  expect((await pat.call('listTasks')).tasks).toMatchObject([{ status: 'failed' }, { status: 'failed' }])
  await expect.poll(openCalls).toBe(0)
  await expect.poll(async () => (await pat.call('listFairies')).fairies.length).toBe(2)
})

test('a request straight after a stop starts afresh, and the stopped work draws nothing', async () => {
  const late = Promise.withResolvers()
  const { pat, sent, tell, ask, outcomeOf } = await withFairy([() => late.promise, 'Back.'], BLIND)
  const first = await tell('Draw')
  await expect.poll(() => sent.length).toBe(1)
  await tell('Stop now')
  const second = ask('Still there?')
  late.resolve(drawing('late'))
  expect([await outcomeOf(first), await second]).toEqual(['failed: Stopped.', 'done: Back.'])
  expect([sent[1].messages.length, await pat.shapes()]).toEqual([2, {}])
})

test("a person's work resumes a stopped fairy, and an agent's is refused or waits", async () => {
  const { ada, pat, name, tell } = await withFairy(['yes'], BLIND)
  await ada.draw({ shapes: [{ id: 'do', text: 'Do: Count' }] })
  const jobs = {
    askTeam: { text: 'Go', members: [name, 'Ada'] },
    makeReal: { shapes: ['do'], to: name },
    runFlow: { shape: 'do' },
    createTask: { title: 'Go', owner: name },
    sendMessage: { text: 'To all' },
  }
  for (const [operation, input] of Object.entries(jobs)) {
    await tell('Stop')
    expect((await ada.send(operation, input)).status, operation).toBe(
      /Task|Message/.test(operation) ? 200 : 403,
    )
    expect(await isStopped(pat, name)).toBe(true)
    await pat.call(operation, input)
    expect(await isStopped(pat, name), operation).toBe(false)
  }
  expect((await pat.call('listFairies')).fairies).toHaveLength(1)
})

test("a connected agent's edits are refused until it has heard that it was ended, or that its team was called off", async () => {
  const { ada, pat, bo, steer } = await stage()
  const edit = { shapes: [{ id: 'a', text: 'Late' }] }
  await ada.call('splitWork', { parts: [{ title: 'Part', owner: 'Bo' }] })
  await bo.call('inbox')
  await steer('stop')
  await bo.call('scene')
  expect((await bo.refuses(edit)).detail).toContain('Read your inbox')
  expect(texts(await bo.call('inbox'))).toEqual([expect.stringContaining('is called off')])
  await bo.draw(edit)

  await pat.call('endAgent', { agent: 'Bo' })
  await bo.call('sendMessage', { to: 'people', text: 'Goodbye' })
  await pat.call('sendMessage', { to: 'Bo', text: 'Thanks' })
  for (const as of [undefined, undefined, 'worker'])
    expect((await bo.refuses({ ...edit, as })).detail).toContain('ended your session')
  await bo.call('scene')
  await bo.draw(edit)
  await pat.call('endAgent', { agent: 'Bo' })
  await pat.sql('UPDATE agents SET halted_at = 1')
  await bo.draw(edit)
})

test('a resume that waits is dropped by a later stop', async () => {
  const { ada, pat, steer } = await stage()
  for (const text of ['stop', 'resume', 'stop']) await steer(text)
  await pat.call('resumeAgent', { agent: 'Ada' })
  await steer('Stop now')
  expect(texts(await ada.call('inbox'))).toEqual(['Stop now'])
})

test('a member that has marked its part done, or has written to another, is halted too', async () => {
  const [done, asker, asked] = ['Done member', 'Asking member', 'Asked member']
  const { pat, tell } = await withFairy([splitting(done, asker, asked), never], BLIND)
  for (const name of [done, asker, asked]) await pat.call('createFairy', { name, ...BLIND })
  const sent = [
    model.script(done, calling('tasks', { id: 't1', status: 'done' }), never),
    model.script(asker, calling('say', { to: asked, text: 'Which colour?' }), never),
  ]
  model.script(asked, never)
  await tell('Draw it')
  await expect.poll(() => sent.map(({ length }) => length)).toEqual([2, 2])
  await tell('Stop')
  await expect.poll(() => pat.sql('SELECT 1 FROM deliveries WHERE outcome IS NULL')).toEqual([])
  expect(sent.map(({ length }) => length)).toEqual([2, 2])
})

test('an image that is painted across a stop and a resume is not drawn', async () => {
  const { ada, pat } = await withFairy(['Unused'], BLIND)
  const [asked, painted] = [Promise.withResolvers(), Promise.withResolvers()]
  model.mock.prependFixture({
    match: { endpoint: 'image', userMessage: 'A stopped boat' },
    response: () => (asked.resolve(), painted.promise),
  })
  const reply = refusal(ada.send('generateImage', { id: 'boat', prompt: 'A stopped boat' }))
  await asked.promise
  for (const text of ['stop', 'resume']) await pat.call('sendMessage', { to: 'Ada', text })
  painted.resolve({ image: { b64Json: Buffer.from(pngOf(4, 4)).toString('base64') } })
  expect([(await reply).code, await pat.shapes()]).toEqual(['stopped', {}])
})

test('a message to all is for one fairy, and one that a fairy has only overheard still reaches a later agent', async () => {
  const { ada, pat, sent, tell, ask, outcomeOf } = await withFairy(['Hi.'], BLIND)
  await outcomeOf((await ada.call('sendMessage', { text: 'Review the schema' })).id)
  expect(texts(await ada.as(agent('Late')).call('inbox'))).toEqual(['Review the schema'])

  await pat.call('createFairy', { name: 'Stand-in', ...BLIND })
  const other = model.script('Stand-in', never)
  await tell('Stop')
  await pat.call('sendMessage', { text: 'Delete the old boxes' })
  await expect.poll(() => other.length).toBe(1)
  await ask('Hello')
  expect(lastOf(sent[0]).split('</board_data>')[1]).not.toContain('Delete the old boxes')
  await pat.call('endAgent', { agent: 'Stand-in' })
})

/** `SIMULATE=20` runs that many seeds. A seed fixes who is halted, how and when; the order of the calls is the machine's. */
test.each(Array.from({ length: Number(process.env.SIMULATE ?? 1) }, (_, i) => i + 1))(
  'after the reply to a stop or an end, nothing more of that agent, its workers or its team is committed: seed %i',
  async (seed) => {
    const round = fc.record({ how: fc.constantFrom('stop', 'stop and resume', 'end'), after: fc.nat(8) })
    for (const [i, { how, after }] of (await fc.sample(round, { seed, numRuns: 4 })).entries()) {
      let n = 0
      const next = () => ({ shapes: [{ id: `s${n++}`, x: 0, y: 0 }] })
      const mate = `Mate ${seed}.${i}`
      const { ada, pat, name, tell } = await withFairy(
        [splitting(mate, 'helper', 'Ada'), () => calling('draw', next())],
        BLIND,
      )
      await pat.call('createFairy', { name: mate, ...BLIND })
      const members = [mate, `${name}/helper 1`].map((each) =>
        model.script(each, () => calling('draw', next())),
      )
      await tell('Draw')
      await ada.call('inbox', { wait: 30 })
      const connected = [undefined, 'worker'].map(async (as) => {
        for (let status = 200; status !== 403;)
          ({ status } = await ada.as(agent('Ada')).send('draw', { ...next(), as }))
      })
      await expect.poll(() => members.every((sent) => sent.length > after / 2)).toBe(true)

      await (how === 'end' ? pat.call('endAgent', { agent: name }) : tell('Stop'))
      const clock = await pat.clock()
      if (how === 'stop and resume') await pat.call('resumeAgent', { agent: name })
      await Promise.all(connected)
      await expect.poll(async () => (await pat.call('listFairies')).fairies.length).toBe(2)
      await expect.poll(() => pat.sql("SELECT name FROM jobs WHERE name = 'teams'")).toEqual([])
      // The board runs draws in order, so this one comes after any that was on its way.
      const { clock: last } = await pat.draw(next())
      expect(last, how).toBe(clock + 1)
    }
  },
)
