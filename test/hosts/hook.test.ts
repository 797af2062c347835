import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { clientOf, signIn } from '../../cli/caller.ts'
import { box, project } from '../cli/support.ts'
import { newBoard } from '../support/board.ts'
import { origin } from '../support/server.ts'

const { run, start, path } = project('hooked')
const untouched = project('untouched')
const pat = clientOf(origin, await signIn(origin, 'Pat'))

/** A board on which this agent has drawn through the command. */
async function visited(agent: string) {
  const { id: board } = await newBoard()
  const params = { name: 'draw', arguments: { board, ...box('a') } }
  await run(['mcp', '--url', origin, '--agent', agent], {
    input: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  })
  return board
}
const ATTENDED = { CLAUDE_CODE_SESSION_ATTENDED: '1', CLAUDE_PID: String(process.pid) }
const hook = (host, event = {}, env = ATTENDED) =>
  start(['hook', host, '--url', origin], { input: JSON.stringify(event), env })
const STEER = expect.stringMatching(
  /^From the Drawroom board .*\nm1 from person "Pat" about a "Make it\\nred"/,
)

test.each([
  ['codex', 'Codex', { turn_id: 't' }, { decision: 'block', reason: STEER }],
  ['cursor', 'Cursor', { status: 'completed' }, { followup_message: STEER }],
  ['gemini', 'Gemini', {}, { decision: 'deny', reason: STEER }],
  ['copilot', 'Copilot', { stop_reason: 'end_turn' }, { decision: 'block', reason: STEER }],
  [
    'copilot',
    'Copilot',
    { timestamp: '' },
    { hookSpecificOutput: { hookEventName: 'Stop', decision: 'block', reason: STEER } },
  ],
])("%s's hook hands over a steer once, in the form for %s %j", async (host, agent, event, reply) => {
  const board = await visited(agent)
  await pat('sendMessage', { board, to: agent, text: 'Make it\nred', shapes: ['a'] })
  expect(JSON.parse((await hook(host, event).ended).out)).toEqual(reply)
  expect(await hook(host, event).ended).toEqual({ code: 0, out: '{}\n', err: '' })
})

test("Claude Code's hook waits on its last boards until one has a steer, but not for another app, or with nobody there", async () => {
  await visited('claude-code')
  const isListening = async (board) => (await pat('listAgents', { board })).agents[0].listening
  for (const event of [{ cursor_version: '3' }, { timestamp: '' }])
    expect(await hook('claude-code', event).ended).toEqual({ code: 0, out: '', err: '' })
  const { pid: gone } = spawnSync(process.execPath, ['--version'])
  for (const env of [{}, { ...ATTENDED, CLAUDE_PID: String(gone) }])
    expect(await hook('claude-code', {}, env).ended).toEqual({ code: 0, out: '', err: '' })

  const boards = [await visited('claude-code'), await visited('claude-code')]
  const { ended } = hook('claude-code')
  await expect.poll(() => Promise.all(boards.map(isListening))).toEqual([true, true])
  await pat('endAgent', { board: boards[1], agent: 'claude-code' })
  await pat('sendMessage', { board: boards[0], to: 'claude-code', text: 'Make it\nred', shapes: ['a'] })
  expect(await ended).toEqual({ code: 2, out: '', err: STEER })
})

test('a hook starts no server, and its own failure never reads as an order to go on', async () => {
  expect(await untouched.run(['hook', 'claude-code'], { input: '{}' })).toEqual({ code: 0, out: '', err: '' })
  expect([existsSync(untouched.path('.drawroom')), existsSync(path('.drawroom/server.json'))]).toEqual([
    false,
    false,
  ])
  expect((await run(['hook', 'codex'], { input: '{}', env: { DRAWROOM_URL: 'nowhere' } })).code).toBe(1)
  expect((await run(['--url', 'nowhere', 'hook', 'codex'], { input: '{}' })).code).toBe(1)
})
