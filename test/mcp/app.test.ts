import { describe, expect, test } from 'vitest'
import { ownersBoard, server, tokenFor } from '../access/support.ts'
import { newBoard } from '../support/board.ts'
import { json, person } from '../support/http.ts'
import { connect, HANDSHAKES, SHOWS_APPS } from '../support/mcp.ts'

describe.each(HANDSHAKES)('on the handshake of %s', (handshake) => {
  test('only a host with Apps hears of the view, and its model is shown the same tools', async () => {
    const [plain, withApps] = await Promise.all([
      connect(handshake),
      connect(handshake, 'Ada', undefined, SHOWS_APPS),
    ])
    const offerTo = async ({ client }) => [
      await client.listTools(),
      await client.listResources(),
      client.getInstructions(),
    ]
    expect(JSON.stringify(await offerTo(plain))).not.toMatch(/ui:\/\/|"ui"|this chat/)

    const [{ tools }, { resources }] = await offerTo(withApps)
    const forModel = tools.filter(({ _meta }) => _meta?.ui.visibility?.includes('model') ?? true)
    expect(forModel.map(({ _meta, ...tool }) => tool)).toEqual((await plain.client.listTools()).tools)
    const uri = tools.find(({ name }) => name === 'look')._meta.ui.resourceUri
    expect(resources.map((each) => each.uri)).toContain(uri)
    expect((await withApps.client.readResource({ uri })).contents).toMatchObject([
      { mimeType: 'text/html;profile=mcp-app', text: expect.stringMatching(/^<!doctype html>/) },
    ])
  })
})

test('the view waits for an edit or a pin, sends its fonts once, and counts as no agent reading', async () => {
  const board = await newBoard({ shapes: [{ id: 'a', text: 'First' }] })
  const { call } = await connect(undefined, 'Onlooker')
  const view = async (args) => (await call('view', { board: board.id, ...args })).structuredContent.view
  const first = await view({})
  expect(first).toMatchObject({
    shapes: [{ id: 'a', label: 'First' }],
    svg: expect.stringContaining('>First<'),
  })
  expect(first.fonts.style).toContain('@font-face')
  expect(await view({ seen: first.version, wait: 0 })).toBeUndefined()

  const after = async ({ version }, change) =>
    (await Promise.all([view({ seen: version, fonts: first.fonts.key }), change()]))[0]
  const second = await after(first, () => board.draw({ shapes: [{ id: 'a', text: 'Second' }] }))
  expect([second.shapes[0].label, second.fonts]).toEqual(['Second', { key: first.fonts.key }])
  const pat = board.as(await person('Pat'))
  expect((await after(second, () => pat.call('pin', { shapes: ['a'] }))).pins).toEqual([
    { id: 'a', label: 'Second' },
  ])
  expect(JSON.stringify([await pat.call('listAgents'), await pat.call('listPins')])).not.toContain('Onlooker')
})

test("the view has its token's access: one board, to read, until it is revoked", async () => {
  const [own, other] = await Promise.all([ownersBoard(), ownersBoard()])
  const { id, headers } = await tokenFor({ role: 'viewer', board: own.id })
  const { call } = await connect(undefined, '', { origin: server.origin, headers }, SHOWS_APPS)
  const { view } = (await call('view', { board: own.title })).structuredContent
  expect(view).toMatchObject({ id: own.id, canEdit: false })
  expect((await call('view', { board: other.id })).text).toMatch(/^Error \(not_found\)/)

  await json(fetch(`${server.origin}/api/tokens/${id}`, { method: 'DELETE', headers: own.headers }))
  await expect(call('view', { board: own.id, seen: view.version })).rejects.toThrow(/revoked|401|nauthorized/)
})
