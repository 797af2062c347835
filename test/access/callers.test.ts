import { describe, expect, test } from 'vitest'
import { pathOf } from '../../protocol/client.ts'
import { hasBody, takesBoard } from '../../protocol/contract.ts'
import { OPERATION_NAMES, OPERATIONS } from '../../protocol/operations.ts'
import { json } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { connect } from '../support/mcp.ts'
import { openSocket, openTab } from '../support/tab.ts'
import { guestOn, memberAs, owner, ownersBoard, send, server, tokenFor } from './support.ts'
import { site } from '../support/site.ts'

/** Routes that are not operations, with what a contract would say of each. */
const ROUTES = {
  upload: { role: 'editor' },
  uploadFile: { role: 'editor' },
  download: { role: 'viewer' },
  sync: { role: 'viewer' },
}
const RULES = { ...OPERATIONS, ...ROUTES }
const ALL = Object.keys(RULES)
const where = (holds) => ALL.filter((name) => holds(RULES[name]))
const without = (names, ...others) => names.filter((name) => !others.flat().includes(name))

const OF_MEMBERS = where((rules) => rules.allBoards && rules.personOnly)
const VIEWING_MEMBER = where(({ role }) => role === 'viewer')
const VIEWER = without(VIEWING_MEMBER, OF_MEMBERS)
const OFF_BOARD = where((rules) => rules.path && !takesBoard(rules))
const ANYWHERE = VIEWER.filter((name) => OFF_BOARD.includes(name))
const DIRECTING = where((rules) => rules.directsAgents)
const PRESENT = without(
  VIEWER,
  where((rules) => rules.notForViewLinks || rules.readsComments),
  DIRECTING,
)
const COMMENTER = [...PRESENT, ...where((rules) => rules.role === 'commenter' || rules.readsComments)]
const OWNER = where((rules) => !rules.agentOnly)
/** Another has edited the board, so an agent may not delete it. */
const EDITOR = without(
  where(({ role }) => role !== 'owner'),
  'deleteBoard',
)
const FOR_PEOPLE = where((rules) => rules.personOnly)
const AGENT = without(EDITOR, FOR_PEOPLE)
const MAKES = where((rules) => rules.allBoards)
/** A webhook is for its agent or the owner to set. */
const DIRECTOR = without(
  EDITOR,
  MAKES,
  where((rules) => rules.agentOnly),
  'setWebhook',
  'removeWebhook',
)
const EDITING_MEMBER = without(
  EDITOR,
  where((rules) => rules.agentOnly),
  'setWebhook',
  'removeWebhook',
)
/** The message in this test is to an agent. */
const DRAWER = without(DIRECTOR, DIRECTING, 'sendMessage')

/** A call about something that is not there has still been let in. */
const isAboutNothing = (detail: string) =>
  /^(id|member|by|agent|snapshot|frame|shape|name|in|url): /.test(detail)

const elsewhere = await ownersBoard()
const token = (terms) => async (board) => (await tokenFor(terms(board))).headers
const member = (role) => async (_board) => (await memberAs(role)).headers
const guest = (role, on?, agents?) => async (board) => (await guestOn(on ?? board, { role, agents })).headers

/** What each may do on a board that the owner has drawn on. Of the rest, `hidden` says that it is not even found. */
const CALLERS = {
  'the owner': { as: async () => owner, may: OWNER },
  'a member who edits': { as: member('editor'), may: EDITING_MEMBER },
  'a member who views': { as: member('viewer'), may: VIEWING_MEMBER },
  'a member who views, with a link to edit another board': {
    as: async (board) =>
      (await guestOn(elsewhere, { role: 'editor' }, await member('viewer')(board))).headers,
    may: VIEWING_MEMBER,
  },
  'a member from whom the board is hidden': {
    as: async (board) => (await board.call('fileBoard', { private: true }), member('editor')(board)),
    may: EDITING_MEMBER.filter((name) => OFF_BOARD.includes(name)),
    hidden: true,
  },
  'a member who was removed': {
    async as(board) {
      const { id, headers } = await memberAs('owner')
      await board.as(headers).scene()
      await board.call('removeMember', { id })
      return headers
    },
  },
  'a guest who edits': { as: guest('editor'), may: DRAWER, isGuest: true },
  'a guest who directs agents': {
    as: guest('editor', undefined, true),
    may: DIRECTOR,
    isGuest: true,
  },
  'a guest who comments': { as: guest('commenter', undefined, true), may: COMMENTER, isGuest: true },
  'a guest who views': {
    as: guest('viewer', undefined, true),
    may: PRESENT,
    isGuest: true,
  },
  "another board's guest": {
    as: guest('editor', elsewhere),
    may: without(ANYWHERE, DIRECTING),
    hidden: true,
  },
  'a guest who views this board and edits another': {
    as: async (board) =>
      (await guestOn(board, { role: 'viewer' }, await guest('editor', elsewhere)(board))).headers,
    may: PRESENT,
    isGuest: true,
  },
  "an editor's token": { as: token(() => ({ role: 'editor' })), may: AGENT },
  "a viewer's token": { as: token(() => ({ role: 'viewer' })), may: without(VIEWER, FOR_PEOPLE) },
  "this board's editor token": {
    as: token(({ id }) => ({ role: 'editor', board: id })),
    may: without(AGENT, MAKES),
  },
  "this board's viewer token": {
    as: token(({ id }) => ({ role: 'viewer', board: id })),
    may: without(VIEWER, FOR_PEOPLE),
  },
  "another board's token": {
    as: token(() => ({ role: 'editor', board: elsewhere.id })),
    may: without(ANYWHERE, FOR_PEOPLE),
    hidden: true,
  },
  'a token that was used and then revoked': {
    async as(board) {
      const { id, headers } = await tokenFor({ role: 'editor' })
      await board.as(headers).scene()
      await json(send('DELETE', `/api/tokens/${id}`, undefined, owner))
      return headers
    },
  },
  'a wrong token': { as: async () => ({ authorization: 'Bearer drawroom_0000' }) },
  "a wrong token beside the owner's cookie": {
    as: async () => ({ ...owner, authorization: 'Bearer x:y:z' }),
  },
  "local mode's agent": { as: async () => ({ 'x-agent-name': 'Ada' }) },
  "local mode's cookie": {
    as: async () => ({
      cookie: `${owner.cookie.split('=')[0]}=${encodeURIComponent(`id=${crypto.randomUUID()}&name=Pat`)}`,
    }),
  },
  nobody: { as: async () => ({}) },
}

/** It is in the board's past, and nowhere on it. test/access/guests.test.ts plants it in more places. */
const DELETED = 'zanzibar'

async function setting() {
  const board = await ownersBoard()
  const { src } = await json(board.request('POST', '/uploads', pngOf(3, 3)))
  await board.draw({
    shapes: [
      { id: DELETED, text: DELETED, x: 0, y: 400 },
      { id: 'picture', type: 'image', src, x: 0, y: 600 },
    ],
  })
  await board.call('takeSnapshot', { name: `With ${DELETED}` })
  await board.call('sendMessage', { text: DELETED, to: 'people', shapes: [DELETED] })
  await board.draw({ remove: [DELETED] })
  // In place of a contract's example, where that needs another board than this one.
  const inputs = {
    ...Object.fromEntries(['changes', 'fileBoard', 'browse', 'present'].map((name) => [name, {}])),
    draw: { shapes: [{ id: 'b', x: 400, y: 0 }] },
    import: { name: 'flow.mmd', content: 'flowchart LR\n p' },
    exec: { code: "editor.createShape({ type: 'geo', y: 900 })" },
    sendMessage: { text: 'Hello', to: 'Other' },

    createTask: { title: 'Draw it' },
    inbox: {},
    setAgentMode: { agent: 'Other', mode: 'plan' },
    setFence: { agent: 'Other', shapes: ['a'] },
    // No message waits for it, so nothing is sent.
    setWebhook: { agent: 'Bot', url: 'https://hook.invalid/' },
    removeWebhook: { agent: 'Bot' },
    ...Object.fromEntries(['resumeAgent', 'endAgent'].map((name) => [name, { agent: 'Other' }])),
    withdrawAsk: { id: 'a1' },
    undo: { agent: 'Nobody' },
    scene: { since: 0 },
    receipt: { by: 'Nobody' },

    takeSnapshot: { name: 'Start' },
    ...Object.fromEntries(
      ['compare', 'restore', 'delete'].map((verb) => [
        `${verb}Snapshot`,
        { snapshot: verb === 'compare' ? 's1' : 'Start' },
      ]),
    ),
    pin: { shapes: ['a'], reason: 'It is the first' },
    unpin: { shapes: ['a'] },
    point: { shapes: ['a'] },
    captureCard: { id: 'none', image: src.slice(-32), of: 'now' },
    askTeam: { text: 'Go', members: ['Other', 'Another'] },
    splitWork: { parts: [{ title: 'Part' }] },
    generateImage: { id: 'logo', prompt: 'A boat', in: 'none' },
    addToolServer: { name: 'none', url: site.origin },

    createFolder: { name: board.title },
    ...Object.fromEntries(
      ['updateFolder', 'deleteFolder', 'restoreFolder'].map((name) => [name, { id: board.title }]),
    ),
    ...Object.fromEntries(['setKind', 'removeKind', 'removeTour'].map((name) => [name, { name: 'Own' }])),
    ...Object.fromEntries(['relate', 'unrelate', 'trace'].map((name) => [name, { shape: 'none' }])),
    review: { shape: 'a', outcome: 'correct' },
    setTour: { name: 'Own', stops: [{ shapes: ['a'] }] },
    downloadBackup: { id: 'none', part: 0 },
    uploadBackup: { id: 'gone', part: 0 },
    restoreBackup: { id: 'none' },
    deleteBackup: { id: 'gone' },
    scheduleBackups: { hours: 0 },
    setBudget: { tokens: 1000 },
    makeReal: { shapes: ['a'], to: 'Other' },

    prepareCard: { name: 'empty.md' },
    unfurl: { url: site.origin },
    createLink: { role: 'viewer' },
    updateLink: { id: 'none' },
    revokeLink: { id: (await guestOn(board, { role: 'viewer' })).id },
    createToken: { name: 'Minted', role: 'editor' },
    revokeToken: { id: (await tokenFor({ role: 'viewer' })).id },
  }
  const inputOf = (name) => ({
    ...(inputs[name] ?? OPERATIONS[name].example),
    ...(takesBoard(OPERATIONS[name]) && { board: board.id }),
  })
  return { board, src, inputOf }
}

const OVER_MCP = /^(an editor's token|another board's token|a guest who views)$/

/** The board's deletion comes last. */
const IN_ORDER = OPERATION_NAMES.toSorted((a, b) => Number(a === 'deleteBoard') - Number(b === 'deleteBoard'))

describe.each(Object.entries(CALLERS))('%s', (who, { as, may, hidden, isGuest }) => {
  const expected = (names) =>
    Object.fromEntries(
      names.map((name) => {
        const isOnBoard = !OPERATIONS[name] || takesBoard(OPERATIONS[name])
        return [name, !may ? 401 : may.includes(name) ? 200 : hidden && isOnBoard ? 404 : 403]
      }),
    )

  test('may do just its part over REST', async () => {
    const { board, src, inputOf } = await setting()
    const headers = await as(board)
    const clock = await board.clock()
    const statuses = {
      upload: (await board.as(headers).request('POST', '/uploads', pngOf(4, 4))).status,
      uploadFile: (await board.as(headers).request('POST', '/uploads/files', 'Words')).status,
      download: (await send('GET', src, undefined, headers)).status,
      sync: await openSocket(board, headers).then(
        () => 200,
        ({ message }) => Number(/\d{3}/.exec(message)![0]),
      ),
    }
    const told = []
    for (const name of IN_ORDER) {
      const contract = OPERATIONS[name]
      const { board: _board, ...body } = inputOf(name)
      const response = await send(
        contract.method,
        pathOf(name, inputOf(name)),
        hasBody(contract) ? body : undefined,
        headers,
      )
      if ((await response.clone().text()).includes(DELETED)) told.push(name)
      statuses[name] =
        [400, 404].includes(response.status) && isAboutNothing((await response.json()).detail)
          ? 200
          : response.status
      if (response.ok && !contract.produces) contract.output.parse(await response.json())
    }
    expect(statuses).toEqual(expected(ALL))
    expect(told.length > 0, told.join()).toBe(Boolean(may) && !hidden && !isGuest)
    const after = await (await board.read('getBoard')).json()
    expect(after.clock === clock && after.title === board.title).toBe(!may?.includes('draw'))
  })

  // MCP hands every call to the code that REST does, so CI has it tried by one caller of each kind.
  test.runIf(process.env.ALL_TESTS || !may || OVER_MCP.test(who))('may do the same over MCP', async () => {
    const { board, inputOf } = await setting()
    const headers = await as(board)
    expect((await send('POST', '/mcp', {}, headers)).status === 401).toBe(!may)
    if (!may) return
    const { call } = await connect(undefined, undefined, { origin: server.origin, headers })
    const statuses = {}
    const told = []
    for (const operation of IN_ORDER) {
      const { isError, text } = await call('call', { operation, input: inputOf(operation) })
      if (text.includes(DELETED)) told.push(operation)
      const [, code, detail] = /Error \((\w+)\): (.*)/.exec(text) ?? []
      statuses[operation] =
        isError && !isAboutNothing(detail) ? { forbidden: 403, not_found: 404 }[code] : 200
    }
    expect(statuses).toEqual(expected(OPERATION_NAMES))
    expect(told.length > 0, told.join()).toBe(!hidden && !isGuest)
  })
})

test("a viewer's push is not stored, and an editor's is, under their name", async () => {
  const board = await ownersBoard()
  for (const [role, x] of [
    ['viewer', 0],
    ['editor', 70],
  ] as const) {
    const { headers } = await guestOn(board, { role })
    await json(send('POST', '/api/session', { name: role }, headers))
    const tab = await openTab(board, { headers })
    await tab.push([{ ...tab.records()['shape:a'], x: 70 }])
    expect((await board.shapes()).a).toMatchObject({ x, by: x ? 'editor' : 'Owner' })
  }
})
