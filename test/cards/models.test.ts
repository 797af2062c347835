import { expect, test } from 'vitest'
import { stage } from '../steering/support.ts'
import { glbOf } from '../support/cards.ts'
import { json, refusal } from '../support/http.ts'

test.each([
  [Buffer.from('{"asset": {}}'), 'not a binary glTF'],
  [glbOf().subarray(0, 200), 'cut short'],
  [glbOf({ images: [{ uri: 'https://textures.invalid/a.png' }] }), 'another file'],
  [glbOf({ extensionsUsed: ['KHR_draco_mesh_compression'] }), 'Draco'],
])('a model that a tab could not show by itself is refused: %#', async (file, cause) => {
  const { ada } = await stage()
  expect(await refusal(ada.request('POST', '/import?name=boat.glb', file))).toMatchObject({
    code: 'bad_file',
    detail: expect.stringContaining(cause),
  })
})

test("a Model block's job goes to an agent with its inputs, and the file that it uploads passes on", async () => {
  const { ada, pat } = await stage({
    shapes: [
      { id: 'idea', text: 'A boat' },
      { id: 'make', text: 'Model: Low-poly' },
      { id: 'judge', text: 'Do: Judge it' },
    ],
    arrows: [
      { from: 'idea', to: 'make' },
      { from: 'make', to: 'judge' },
    ],
  })
  await pat.call('runFlow', { shape: 'make', to: 'Ada' })
  const [job] = (await ada.call('inbox', { wait: 20 })).messages
  expect(job.text).toMatch(/Make a 3D model: Low-poly.*"A boat"/s)
  expect((await refusal(ada.send('sendMessage', { replyTo: job.id, text: 'Done' }))).field).toBe('shapes')

  await json(
    fetch(/POST the file to (\S+)\./.exec(job.text)[1], {
      method: 'POST',
      body: glbOf(),
      headers: ada.headers,
    }),
  )
  await ada.call('sendMessage', { replyTo: job.id, text: 'Done' })
  const [next] = (await ada.call('inbox', { wait: 20 })).messages
  expect([next.shapes, next.text]).toEqual([
    ['make-model'],
    expect.stringContaining('the 3D model make-model'),
  ])
  expect(Buffer.from(await (await ada.send('downloadCard', { id: 'make-model' })).arrayBuffer())).toEqual(
    glbOf(),
  )
})
