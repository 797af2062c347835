import { expect, test } from 'vitest'
import { BUILT_IN_COMMANDS } from '../../protocol/commands.ts'
import { importInto } from '../import/support.ts'
import { newBoard } from '../support/board.ts'
import { connect } from '../support/mcp.ts'
import { stage, texts } from './support.ts'

test('a command gives the agent its instruction, and shows people only its name', async () => {
  const { ada, pat } = await stage()
  const name = `c${crypto.randomUUID().slice(0, 8)}`
  await pat.call('setCommand', { name, text: 'List the threats.' })
  for (const text of [`/${name} Only the API`, '/tmp is full'])
    await pat.call('sendMessage', { text, to: 'Ada' })
  expect(texts(await ada.call('inbox'))).toEqual([
    `/${name}: List the threats.\nOnly the API`,
    '/tmp is full',
  ])
  expect((await pat.call('listMessages')).messages[1]).toMatchObject({
    kind: 'command',
    words: `/${name} Only the API`,
  })

  const { client } = await connect()
  expect((await client.listPrompts()).prompts.map((prompt) => prompt.name)).toEqual(
    expect.arrayContaining(['plan', 'review', 'explain', 'tidy', name]),
  )
  const { messages } = await client.getPrompt({ name, arguments: { board: 'Shop' } })
  expect(messages[0].content.text).toMatch(/List the threats\.\n.*"Shop"/)
  await pat.call('removeCommand', { name })
  await expect(client.getPrompt({ name })).rejects.toThrow('no command')
})

test("/plan sets plan mode, from the composer or from a panel's button", async () => {
  const spec = {
    type: 'Button',
    props: { label: 'Plan' },
    on: { press: { action: 'command', params: { name: 'plan' } } },
  }
  const { ada, bo, pat } = await stage({ shapes: [{ id: 'panel', type: 'panel', spec, x: 0, y: 400 }] })
  await pat.call('sendMessage', { text: '/plan a cache', to: 'Bo' })
  await pat.call('submitCard', { id: 'panel', values: '{}', command: 'plan' })
  for (const agent of [ada, bo]) {
    expect(texts(await agent.call('inbox'))).toEqual([expect.stringContaining(BUILT_IN_COMMANDS.plan)])
    expect((await agent.refuses({ shapes: [{ id: 'new' }] })).code).toBe('planning')
  }
})

test('each agent is given the policy once, and again when it changes, and the file holds it', async () => {
  const { ada, bo, pat } = await stage()
  const told = async (agent) => /policy.*/.exec(await agent.text())?.[0]
  await pat.call('fileBoard', { policy: 'Never touch Production' })
  const first = 'policy, for all your work on it: "Never touch Production"'
  expect([await told(ada), await told(ada), await told(bo), await told(pat)]).toEqual([
    first,
    undefined,
    first,
    undefined,
  ])
  expect((await pat.call('describeBoard')).policy).toBe('Never touch Production')

  const copy = await newBoard()
  await importInto(copy, 'board.tldr', await pat.export('tldr'))
  expect(await told(copy)).toBe(first)
  await pat.call('fileBoard', { policy: '' })
  expect([await told(ada), await told(ada)]).toEqual(['policy.', undefined])
})
