import { expect, test } from 'vitest'
import { card, uniqueWord } from '../library/support.ts'
import { guestOn, ownersBoard } from './support.ts'

test('a guest is shown nothing of the boards that they may not open', async () => {
  const word = uniqueWord()
  const [open, secret] = [await ownersBoard(), await ownersBoard()]
  await secret.draw({ shapes: [card('plan', `${word} hidden, see [[${open.title}]]`, 'Hiddentitle')] })
  await open.draw({ shapes: [card('doc', `${word} [[${secret.id}#plan]] [[0000000000#plan]]`)] })
  await open.call('relate', { shape: 'doc', to: `${secret.id}#plan`, kind: 'evidence' })
  const { id: folder } = await open.call('createFolder', { name: `Hiddenfolder ${word}` })
  for (const board of [open, secret]) await board.call('fileBoard', { folder, pinned: true })
  await secret.draw({ shapes: [{ id: 'plan', append: '!' }] })
  await expect.poll(async () => (await open.call('listRelations')).relations[0].changed).toBe(true)

  const guest = open.as((await guestOn(open, { role: 'editor' })).headers)
  const calls = {
    search: { q: word },
    browse: {},
    describeBoard: {},
    listRelations: {},
    graph: {},
    brief: {},
    listReviews: {},
    trace: { shape: 'doc' },
  }
  for (const [operation, input] of Object.entries(calls)) {
    const leak = new RegExp(`Hidden|${secret.title}|"board":"${secret.id}"`)
    expect([operation, leak.test(JSON.stringify(await open.call(operation, input)))]).toEqual([
      operation,
      true,
    ])
    expect(JSON.stringify(await guest.call(operation, input))).not.toMatch(leak)
  }
  expect((await guest.call('listRelations')).relations).toMatchObject([
    { status: 'missing', changed: false },
    { status: 'missing', changed: false },
  ])
  expect((await guest.call('listReviews')).due).toBe(0)
  for (const [operation, input] of [
    ['relate', { shape: 'doc', to: secret.title }],
    ['graph', { focus: secret.id }],
  ])
    expect((await guest.send(operation, input)).status).toBe(404)
  for (const board of [open, secret]) await board.call('fileBoard', { pinned: false })
})
