import { describe, expect, test } from 'vitest'
import { connect, HANDSHAKES } from '../support/mcp.ts'
import { stage } from './support.ts'

describe.each(HANDSHAKES)('on the handshake of %s', (handshake) => {
  const fresh = async (tool: string, args: object) => (await connect(handshake)).call(tool, args)

  test('steering is in the text of every reply, and fresh connections share the inbox', async () => {
    const { ada, steer, statusOf } = await stage()
    const board = ada.id
    const id = await steer('Make it\nblue', 'Ada', { shapes: ['a'] })
    for (const [tool, args] of [
      ['scene', {}],
      ['look', {}],
      ['draw', {}],
      ['draw', { remove: ['a'], expect: 0 }],
    ]) {
      const { text, structuredContent } = await fresh(tool, { board, ...args })
      expect(text.split('\n')[0]).toBe(`1 message in your inbox. ${id} from "Pat": "Make it\\nblue"`)
      expect(structuredContent).toBeUndefined()
    }
    expect((await fresh('inbox', { board })).text.split('\n')[0]).toBe(
      `${id} from person "Pat" about a "Make it\\nblue"`,
    )
    await fresh('say', { board, text: 'Done', replyTo: id })
    expect(await statusOf(id)).toBe('done')
  })
})

test('after fifteen steers and a stop, the next call shows the stop and the backlog', async () => {
  const { ada, steer, agentOf } = await stage()
  for (let n = 0; n < 15; n++) await steer(`Steer ${n}`)
  expect(await agentOf('Ada')).toMatchObject({ queued: 15, listening: false })
  await steer('stop')
  const { text } = await connect()
  expect(await text('scene', { board: ada.id })).toMatch(/^STOP: "Pat" said "stop".* 15 other messages/)
  expect((await ada.call('scene')).steering).toMatch(/^STOP/)
  expect((await text('inbox', { board: ada.id })).split('\n').slice(1, 3)).toEqual([
    'm16 from person "Pat" "stop"',
    'm1 from person "Pat" "Steer 0"',
  ])
})

test('a subscriber is notified, with the board free to be evicted, and reading leases nothing', async () => {
  const { ada, steer, statusOf, agentOf } = await stage()
  const { client } = await connect()
  const uri = `drawroom://boards/${ada.id}/inbox`
  const updated = []
  client.setNotificationHandler(
    'notifications/resources/updated',
    ({ params }) => void updated.push(params.uri),
  )
  await client.listen({ resourceSubscriptions: [uri] })
  expect(await agentOf('Ada')).toMatchObject({ listening: true })
  await ada.evict()
  const id = await steer('Hello')
  await expect.poll(() => updated).toEqual([uri])
  expect((await client.readResource({ uri })).contents[0].text).toContain('"Hello"')
  expect(await statusOf(id)).toBe('queued')
})
