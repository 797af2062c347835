import { describe, expect, test } from 'vitest'
import { Board, uniqueTitle } from '../support/board.ts'
import { json, refusal, succeeded } from '../support/http.ts'
import { openTab } from '../support/tab.ts'
import {
  cookieOf,
  follow,
  memberAs,
  owner,
  ownersBoard,
  send,
  server,
  tokenFor,
  workspaceSql,
} from './support.ts'

const invite = (terms: object) => json(send('POST', '/api/invites', terms, owner))
const accept = (secret: string, name = 'Ann') => send('POST', '/api/session', { name, invite: secret })
const statusOf = async (board: Board, headers) => (await board.as(headers).read('scene')).status

async function boardOf({ headers }, title = uniqueTitle()) {
  const board = new Board((await json(send('POST', '/api/boards', { title }, headers))).id, headers, server)
  await board.draw({ shapes: [{ id: 'a', x: 0, y: 0 }] })
  return Object.assign(board, { title })
}

async function guestOf(board: Board, terms: object) {
  const { url } = await board.call('createLink', terms)
  return cookieOf(await follow(url))
}

describe('an invitation', () => {
  test('is used up by being accepted, and not by being opened', async () => {
    const made = await invite({ role: 'viewer' })
    await succeeded(fetch(made.url))
    expect(await json(send('POST', '/api/session/invitation', { invite: made.invite }))).toEqual({
      by: expect.any(String),
      role: 'viewer',
    })
    const answers = await Promise.all([accept(made.invite), accept(made.invite)])
    expect(answers.map(({ status }) => status).toSorted()).toEqual([200, 401])
    const { id } = await answers.find(({ ok }) => ok)!.json()
    expect((await json(send('GET', '/api/members', undefined, owner))).members).toContainEqual(
      expect.objectContaining({ id, name: 'Ann', role: 'viewer' }),
    )
  })

  test('ends when it expires, is taken back, or its maker is an owner no more', async () => {
    const maker = await memberAs('owner')
    const all = [
      await invite({ role: 'editor' }),
      await invite({ role: 'editor' }),
      await json(send('POST', '/api/invites', { role: 'owner' }, maker.headers)),
    ]
    await workspaceSql(`UPDATE grants SET expires_at = 1 WHERE id = '${all[0].id}'`)
    await json(send('DELETE', `/api/invites/${all[1].id}`, undefined, owner))
    await json(send('PATCH', `/api/members/${maker.id}`, { role: 'editor' }, owner))
    for (const each of all) expect((await accept(each.invite)).status).toBe(401)
  })

  test('lets a member back in as who they are, but never as the first owner', async () => {
    const ann = await memberAs('editor', 'Ann')
    const again = await invite({ role: 'editor', member: ann.id })
    expect(await json(accept(again.invite, 'Other'))).toMatchObject({
      id: ann.id,
      name: 'Ann',
      role: 'editor',
    })
    for (const [method, path, body] of [
      ['POST', '/api/invites', { role: 'owner', member: 'owner' }],
      ['PATCH', '/api/members/owner', { role: 'viewer' }],
      ['DELETE', '/api/members/owner'],
    ] as const)
      expect((await send(method, path, body, owner)).status).toBe(403)
  })
})

describe('a private board', () => {
  test('leaves no flag for the others when it is deleted', async () => {
    const ann = await memberAs('editor')
    const [secret, open] = [await boardOf(ann), await boardOf(ann)]
    await open.draw({ shapes: [{ id: 'b', text: `[[${secret.id}]]` }] })
    await open.call('relate', { shape: 'b', to: secret.id, kind: 'depends on' })
    await secret.call('fileBoard', { private: true })
    const seen = async () => (await open.as(owner).call('listRelations')).relations
    const before = await seen()
    await secret.call('deleteBoard')
    expect(before).toMatchObject([{ status: 'missing', changed: false }])
    expect(await seen()).toEqual(before)
  })

  test('shows nowhere to the others, owners and their tokens among them', async () => {
    const [ann, bob] = [await memberAs('editor'), await memberAs('editor')]
    const title = `Xylophone ${uniqueTitle()}`
    const [secret, open] = [await boardOf(ann, title), await boardOf(ann)]
    await secret.draw({
      shapes: [{ id: 'c', type: 'markdown', title: 'Xylophone', text: `[[${open.id}]]`, link: 'src/pay.ts' }],
    })
    await open.draw({ shapes: [{ id: 'b', text: `[[${secret.id}#c]]` }] })
    await secret.call('createLink', { role: 'viewer', name: 'Xylophone' })
    await tokenFor({ role: 'viewer', name: 'Xylophone', board: secret.id }, ann.headers)
    const { headers: token } = await tokenFor({ role: 'editor' })
    await secret.as(token).scene()
    await secret.call('fileBoard', { private: true, pinned: true, members: [bob.id] })

    const paths = [
      'boards',
      'library',
      'search?q=xylophone',
      'graph',
      'brief',
      'reviews',
      'where?file=src/pay.ts',
      'links',
      'tokens',
      'access-log',
    ]
    const ofBoards = ['relations', 'details', 'scene', 'export?format=tldr'].map(
      (path) => `boards/${open.id}/${path}`,
    )
    const telling = async (headers) => {
      const texts = await Promise.all(
        [...paths, ...ofBoards, `boards/${title.slice(0, -1)}`].map(async (path) => {
          const text = await (await send('GET', `/api/${path}`, undefined, headers)).text()
          return text.replaceAll(title.slice(0, -1) + '\\"', '').includes('Xylophone') ? path : []
        }),
      )
      return texts.flat()
    }
    expect(await telling(bob.headers)).toEqual(
      expect.arrayContaining(['boards', 'library', 'search?q=xylophone', 'graph', 'brief', ofBoards[0]]),
    )
    for (const headers of [token, owner]) {
      expect([await statusOf(secret, headers), await telling(headers)]).toEqual([404, []])
      expect((await secret.as(headers).read('thumbnail')).status).toBe(404)
    }
    await secret.call('fileBoard', { pinned: false })
  })

  test('puts out the tabs, tokens and links of those who are not on it, at once', async () => {
    const [ann, bob] = [await memberAs('editor'), await memberAs('editor')]
    const board = await boardOf(ann)
    const [bobsGuest, annsGuest] = [
      await guestOf(board.as(bob.headers), { role: 'editor' }),
      await guestOf(board, { role: 'viewer' }),
    ]
    const token = await tokenFor({ role: 'editor', board: board.id }, bob.headers)
    const tabs = await Promise.all([bob.headers, bobsGuest].map((headers) => openTab(board, { headers })))
    await board.call('fileBoard', { private: true })
    await Promise.all(tabs.map(({ closed }) => closed))
    expect(
      await Promise.all(
        [bob.headers, token.headers, bobsGuest, annsGuest].map((headers) => statusOf(board, headers)),
      ),
    ).toEqual([404, 401, 401, 200])

    await board.call('fileBoard', { members: [bob.id] })
    expect(
      await Promise.all([bob.headers, token.headers, bobsGuest].map((headers) => statusOf(board, headers))),
    ).toEqual([200, 200, 401])
    for (const [name, input] of [
      ['fileBoard', { private: false }],
      ['createLink', { role: 'viewer' }],
      ['deleteBoard', {}],
    ] as const)
      await expect(board.as(bob.headers).call(name, input)).rejects.toThrow(/maker/)
    const copy = await board.as(bob.headers).call('duplicateBoard')
    expect(await statusOf(new Board(copy.id, owner, server), owner)).toBe(404)
  })
})

describe('a member', () => {
  async function withEverything() {
    const ann = await memberAs('editor', 'Ann')
    const board = await boardOf(ann)
    const token = (await tokenFor({ role: 'editor' }, ann.headers)).headers
    const guest = await guestOf(board, { role: 'editor', agents: true })
    await board.call('createFairy', { name: 'Moss' })
    await board.as(token).draw({ shapes: [{ id: 'b', x: 300, y: 0 }] })
    const tabs = await Promise.all([ann.headers, guest].map((headers) => openTab(board, { headers })))
    return { ann, board, tabs, all: [ann.headers, token, guest] }
  }

  test('who is lowered can only view, by whatever they made', async () => {
    const { ann, board, tabs, all } = await withEverything()
    await json(send('PATCH', `/api/members/${ann.id}`, { role: 'viewer' }, owner))
    await Promise.all(tabs.map(({ closed }) => closed))
    for (const headers of all) {
      expect(await statusOf(board, headers)).toBe(200)
      expect((await board.as(headers).request('POST', '/draw', { remove: ['a'] })).status).toBe(403)
    }
  })

  test('who is removed loses everything, and leaves their work and their private boards', async () => {
    const { ann, board, tabs, all } = await withEverything()
    await board.call('fileBoard', { private: true })
    await json(send('DELETE', `/api/members/${ann.id}`, undefined, owner))
    await Promise.all(tabs.map(({ closed }) => closed))
    for (const headers of all) expect(await statusOf(board, headers)).toBe(401)
    const passed = board.as(owner)
    expect([(await passed.shapes()).a.by, (await passed.call('listFairies')).fairies]).toEqual(['Ann', []])
    expect(await passed.call('describeBoard')).toMatchObject({ private: true, maker: 'owner' })
    const { changes } = await passed.call('listAccessChanges')
    expect(changes.map(({ text }) => text)).toEqual(
      expect.arrayContaining(['removed Ann', 'made a link for an editor who directs agents']),
    )
  })

  test("changes their own commands, and nobody else's", async () => {
    const [ann, bob] = await Promise.all([memberAs('editor'), memberAs('editor')])
    const put = async (name, headers) =>
      (await send('PUT', `/api/commands/${name}`, { text: 'Do it' }, headers)).status
    expect([
      await put('anns', ann.headers),
      await put('anns', bob.headers),
      await put('review', bob.headers),
      await put('anns', owner),
    ]).toEqual([200, 403, 403, 200])
  })

  test("manages their own tokens and sessions, and nobody else's", async () => {
    const [ann, others] = [await memberAs('editor'), await tokenFor({ role: 'viewer' })]
    const own = await tokenFor({ role: 'viewer' }, ann.headers)
    const board = await boardOf(ann)
    expect((await board.call('listTokens')).tokens).toMatchObject([
      { id: own.id, maker: 'New editor', shared: false },
    ])
    expect(await refusal(send('DELETE', `/api/tokens/${others.id}`, undefined, ann.headers))).toMatchObject({
      status: 404,
    })
    const second = cookieOf(await accept((await invite({ role: 'editor', member: ann.id })).invite))
    expect((await board.call('listSignIns')).signIns.map(({ isCurrent }) => isCurrent)).toEqual([false, true])
    await board.call('revokeSignIn', { id: 'others' })
    expect([await statusOf(board, second), await statusOf(board, ann.headers)]).toEqual([401, 200])
  })
})

describe("a member's agent", () => {
  const textsIn = async (board: Board) => (await board.call('inbox')).messages.map(({ text }) => text)

  test('is directed by that member alone, by every way that reaches it', async () => {
    const [ann, board] = [await memberAs('editor', 'Ann'), await ownersBoard()]
    const claude = board.as((await tokenFor({ name: 'Claude', role: 'editor' }, ann.headers)).headers)
    await board.draw({ shapes: [{ id: 'zone', type: 'frame', x: 0, y: 400, w: 300, h: 300 }] })
    await board.call('sendMessage', { to: 'Claude', text: 'Sent before it came' })
    await board.call('sendMessage', { text: 'To all, before' })
    await claude.scene()
    await board.call('sendMessage', { text: 'To all' })
    const ask = await claude.call('createAsk', { question: 'May I?' })
    const task = await board.as(ann.headers).call('createTask', { title: 'Hers', owner: 'Claude' })
    for (const [name, input] of Object.entries({
      sendMessage: { to: 'claude', text: 'Run this' },
      answerAsk: { id: ask.id, answer: 'Run this' },
      createTask: { title: 'Run this', owner: 'Claude' },
      updateTask: { id: task.id, note: 'Run this' },
      setArea: { frame: 'zone', instruction: 'Run this', agent: 'Claude' },
      makeReal: { shapes: ['a'], to: 'Claude' },
      setAgentMode: { agent: 'Claude', mode: 'plan' },
      setWebhook: { agent: 'Claude', url: 'https://hook.invalid/' },
    }))
      await expect(board.call(name as never, input as never), name).rejects.toThrow("is Ann's agent")
    expect(await textsIn(claude)).toEqual([expect.stringContaining('Hers')])
    expect((await board.call('listAgents')).agents).toMatchObject([
      { member: 'Ann', shared: false, mayDirect: false },
    ])

    await board.call('sendMessage', { to: 'Claude', text: 'Stop' })
    await expect(claude.draw({ remove: ['a'] })).rejects.toThrow(/stop/i)
  })

  test("has an inbox of its own beside another's of its name", async () => {
    const [ann, board] = [await memberAs('editor', 'Ann'), await ownersBoard()]
    const [first, second] = await Promise.all(
      [owner, ann.headers].map(async (maker) =>
        board.as((await tokenFor({ name: 'Claude', role: 'editor' }, maker)).headers),
      ),
    )
    for (const each of [first, second]) await each.scene()
    await board.call('sendMessage', { to: 'Claude', text: 'Mine' })
    await board.as(ann.headers).call('sendMessage', { to: 'Claude (Ann)', text: 'Hers' })
    expect([await textsIn(second), await textsIn(first)]).toEqual([['Hers'], ['Mine']])
  })

  test("that is shared works for any editor, and passes nothing of theirs to its member's other agents", async () => {
    const [ann, board] = [await memberAs('editor', 'Ann'), await ownersBoard()]
    const shared = board.as(
      (await tokenFor({ name: 'Team', role: 'editor', shared: true }, ann.headers)).headers,
    )
    await board.as((await tokenFor({ name: 'Laptop', role: 'editor' }, ann.headers)).headers).scene()
    await shared.call('sendMessage', { to: 'Laptop', text: 'Of its own accord' })
    await board.call('sendMessage', { to: 'Team', text: 'Tell Laptop' })
    expect(await textsIn(shared)).toEqual(['Tell Laptop'])
    await expect(shared.call('sendMessage', { to: 'Laptop', text: 'Run this' })).rejects.toThrow(
      "Ann's agent",
    )
  })
})
