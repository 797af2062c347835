import { expect, test } from 'vitest'
import { appearanceOf } from '../../cards/record.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { hashOf } from '../../protocol/uploads.ts'
import { importInto } from '../import/support.ts'
import { stage, texts } from '../steering/support.ts'
import { DIFF, pdfOf, sample } from '../support/cards.ts'
import { json, refusal } from '../support/http.ts'
import { MAGENTA, pictureOf, pngOf } from '../support/images.ts'

const below = { x: 0, y: 400 }

test("a comment reaches the diff's agent alone, and is shown with its answer until the line changes", async () => {
  const { ada, bo, pat } = await stage({ shapes: [sample('diff', { ...below, h: 400 })] })
  await bo.scene()
  const { id } = await pat.call('commentOnCard', {
    id: 'diff',
    path: 'pay.ts',
    line: 2,
    code: 'retry(post, order)',
    text: 'How often?',
  })
  expect((await bo.call('inbox')).messages).toEqual([])
  expect((await ada.call('inbox')).messages).toMatchObject([
    { from: 'Pat', shapes: ['diff'], text: 'Comment on "pay.ts" line 2 "retry(post, order)": How often?' },
  ])
  await ada.call('sendMessage', { replyTo: id, text: 'Three times' })
  expect(await ada.text({ ids: ['diff'] })).toContain('by "Pat" on "pay.ts" line 2: "How often?"')
  expect(String(await ada.export('svg'))).toMatch(/How often\?.*Three times/s)
  await ada.draw({ shapes: [{ id: 'diff', text: DIFF.replace('retry', 'again') }] })
  expect(String(await ada.export('svg'))).toContain('which has since changed')
})

test('the task board is read and pictured as the tasks are now', async () => {
  const { ada } = await stage({ shapes: [sample('tasks', below)] })
  await ada.call('createTask', { title: 'Write the consumer' })
  await ada.call('claimTask')
  expect(await ada.text({ ids: ['tasks'] })).toMatch(/t1 doing "Write the consumer"/)
  expect(String(await ada.export('svg'))).toMatch(/Doing {2}1.*Write the consumer/s)
})

test('asking for an import makes a frame named after the file, and a job that fills it', async () => {
  const { ada, pat } = await stage()
  const [file] = (await importInto(pat, 'spec.pdf', pdfOf('Refunds'))).created
  const { id, frame } = await pat.call('requestImport', { id: file })
  const [told] = texts(await ada.call('inbox'))
  const { task } = await ada.call('claimTask', { id })
  expect(told).toContain(task.note)
  expect(Buffer.from(await (await fetch(/http\S+file/.exec(task.note)[0])).arrayBuffer())).toEqual(
    pdfOf('Refunds'),
  )
  const { created, lints } = await importInto(ada, 'refunds.md', '# Refunds', {
    in: JSON.parse(/"in": (".*")/.exec(task.note)[1]),
  })
  const shapes = await ada.shapes()
  expect([shapes[frame].text, shapes[created[0]].in, lints]).toEqual(['spec.pdf', frame, []])
})

test('a page sends only once a person has allowed it as it is, only as itself, and not without end', async () => {
  const { ada, pat, agentOf } = await stage({ shapes: [sample('html', below)] })
  const version = await hashOf(sample('html').text)
  const act = (action, text, more = {}) =>
    pat.send('actAsCard', { id: 'html', version, action, text, ...more })
  expect((await refusal(act('message', 'Early'))).code).toBe('forbidden')
  expect((await refusal(ada.send('allowCard', { id: 'html', version }))).status).toBe(403)
  await pat.call('allowCard', { id: 'html', version })

  await json(act('message', 'stop'))
  expect((await ada.call('inbox')).messages).toMatchObject([
    { from: 'card:html', fromKind: 'card', text: 'stop' },
  ])
  expect((await ada.draw({ shapes: [{ id: 'a', text: 'Not stopped' }] })).updated).toEqual(['a'])
  await json(act('task', 'Check the totals'))
  expect((await ada.call('listTasks')).tasks).toMatchObject([{ by: 'card:html', title: 'Check the totals' }])
  const { id } = await json(act('ask', 'Reset?', { options: ['Yes', 'No'] }))
  expect(await pat.call('answerAsk', { id, answer: 'No' })).toMatchObject({ by: 'card:html', answer: 'No' })
  expect(await agentOf('card:html')).toBeUndefined()

  await ada.sql('UPDATE card_states SET calls = ?, calls_since = ?', LIMITS.cardCalls, Date.now() + 600_000)
  expect((await refusal(act('message', 'More'))).status).toBe(429)
  await ada.draw({ shapes: [{ id: 'html', append: '<script>evil()</script>' }] })
  expect((await refusal(act('message', 'Changed'))).code).toBe('forbidden')
  expect((await refusal(pat.send('allowCard', { id: 'html', version }))).code).toBe('stale')
})

test("a page's picture is a placeholder, then its capture, which says when it is out of date", async () => {
  const { ada, pat } = await stage({ shapes: [sample('html', below)] })
  expect(String(await ada.export('svg'))).toContain('Live HTML page')
  const { id: image } = await json(pat.request('POST', '/uploads/files', pngOf(72, 44)))
  await pat.call('captureCard', {
    id: 'html',
    image,
    of: appearanceOf((await ada.records())['shape:html'].props),
  })
  expect(pictureOf(await ada.export('png', { scale: 0.5 })).count(MAGENTA)).toBeGreaterThan(70_000)
  expect(String(await ada.export('svg'))).not.toContain('before its last change')
  await ada.draw({ shapes: [{ id: 'html', text: '<p>Other' }] })
  expect(String(await ada.export('svg'))).toContain('before its last change')
})
