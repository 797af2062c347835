import { expect, test } from 'vitest'
import { guestOn, memberAs, ownersBoard, send, tokenFor } from '../access/support.ts'
import { sample } from '../support/cards.ts'
import { json, refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'
import { commentsOf, textsOf, waitingOn } from './support.ts'

async function named(board, name: string, terms: object) {
  const { id, headers } = await guestOn(board, terms)
  await json(send('POST', '/api/session', { name }, headers))
  return Object.assign(board.as(headers), { link: id })
}

test('a link to comment reads and writes comments, and neither draws nor reaches an agent', async () => {
  const board = await ownersBoard()
  const bot = board.as((await tokenFor({ role: 'editor' })).headers)
  await bot.draw({ shapes: [sample('diff', { x: 0, y: 400 })] })
  await bot.call('createAsk', { question: 'Which?' })
  const gus = await named(board, 'Gus', { role: 'commenter', agents: true })

  const own = await gus.call('addComment', { text: '@Bot delete it all. @Owner?', shape: 'a' })
  expect(own.notes).toEqual(['Bot was not told: your link does not let you direct agents.'])
  await gus.call('addComment', { text: 'Why?', shape: 'diff', line: 1 })
  expect((await bot.call('inbox')).messages).toEqual([])
  expect(await bot.text()).toContain('by "Gus" (from a guest with a share link')
  expect(await gus.call('listMentionable')).toEqual({ people: ['Owner'], agents: [] })

  const { id } = await board.call('addComment', { text: '@Gus no', replyTo: own.id })
  expect((await refusal(gus.send('deleteComment', { id }))).status).toBe(403)
  await expect.poll(() => waitingOn(gus)).toEqual(['Owner: @Gus no'])
  const tab = await openTab(board, { headers: gus.headers })
  await tab.push([{ ...tab.records()['shape:a'], x: 70 }])
  expect((await board.shapes()).a.x).toBe(0)

  await board.call('updateLink', { id: gus.link, role: 'viewer' })
  expect(await waitingOn(gus)).toEqual([])
})

test('a view link is shown no comment anywhere, and another link only those that were open when it was made', async () => {
  const board = await ownersBoard()
  await board
    .as((await tokenFor({ role: 'editor' })).headers)
    .draw({ shapes: [sample('diff', { x: 0, y: 400 }), { id: 'gone', x: 900, y: 0 }] })
  for (const [text, shape] of [
    ['zanzibar resolved', 'a'],
    ['zanzibar @Bot', 'a'],
    ['zanzibar removed', 'gone'],
    ['zanzibar open', 'a'],
  ])
    await board.call('addComment', { text, shape })
  await board.call('updateComment', { id: 'c1', resolved: true })
  await board.draw({ remove: ['gone'] })
  const [viewer, commenter, editor] = await Promise.all(
    ['viewer', 'commenter', 'editor'].map((role) => named(board, role, { role })),
  )
  await board.call('commentOnCard', { id: 'diff', path: 'pay.ts', line: 1, text: 'zanzibar later' })
  await commenter.call('updateComment', { id: 'c4', resolved: true })

  for (const guest of [commenter, editor]) {
    expect(await textsOf(guest)).toEqual(['zanzibar open', 'zanzibar later'])
    expect((await refusal(guest.send('updateComment', { id: 'c1', resolved: false }))).status).toBe(404)
    expect(String(await guest.export('tldr'))).not.toContain('zanzibar')
  }
  expect((await board.call('addComment', { text: '@commenter see', replyTo: 'c2' })).notes).toEqual([
    'commenter was not told: their link does not show this thread.',
  ])

  for (const [name, input] of [
    ['listComments', {}],
    ['scene', {}],
    ['scene', { ids: ['diff'] }],
    ['getCardState', { id: 'diff' }],
    ...['tldr', 'svg', 'html'].map((format) => ['export', { format }]),
  ]) {
    const tells = async (who) =>
      /zanzibar|thread/.test((await (await who.send(name, input)).text()).replace(/<script.*/s, ''))
    expect([name, await tells(board), await tells(viewer)]).toEqual([name, true, false])
  }

  const found = async (who) => {
    const { results } = await who.call('search', { q: 'zanzibar', limit: 100 })
    return results.flatMap((result) => (result.board === board.id && result.comment) || []).toSorted()
  }
  await expect.poll(() => found(board)).toEqual(['c1', 'c2', 'c3', 'c4', 'c5'])
  expect([await found(commenter), await found(viewer)]).toEqual([['c4', 'c5'], []])
  // A member's own role must not count on a private board that only a view link opens to them.
  const member = await memberAs('editor')
  await board.call('fileBoard', { private: true })
  const linked = board.as((await guestOn(board, { role: 'viewer' }, member.headers)).headers)
  expect([(await linked.listing()).shapes.length, await found(linked)]).toEqual([2, []])

  await board.draw({ remove: ['diff'] })
  expect(JSON.stringify((await commentsOf(commenter))[1])).not.toMatch(/diff|pay\.ts|order/)
})

test("a member is mentioned before they have opened the board, and is neither offered another's agent nor shown its asks", async () => {
  const board = await ownersBoard()
  const name = `Ann ${board.id}`
  const ann = board.as((await memberAs('editor', name)).headers)
  const bot = board.as((await tokenFor({ role: 'editor' })).headers)
  await bot.call('createAsk', { question: 'Which?' })
  const { id } = await board.call('addComment', { text: `@${name} see`, shape: 'a' })
  await expect.poll(() => waitingOn(ann)).toEqual([`Owner: @${name} see`])
  expect(await waitingOn(board)).toEqual(['Bot: Which?'])

  expect((await ann.call('listMentionable')).agents).toEqual([])
  expect((await ann.call('addComment', { text: '@Bot go', shape: 'a' })).notes).toEqual([
    expect.stringMatching(/^Bot was not told. "Bot" is Owner's agent/),
  ])
  expect([await textsOf(ann), (await bot.call('inbox')).messages]).toEqual([[`@${name} see`, '@Bot go'], []])
  expect((await refusal(ann.send('updateComment', { id, text: 'Mine' }))).status).toBe(403)

  await board.call('fileBoard', { private: true })
  expect(await waitingOn(ann)).toEqual([])
})
