import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { exec, failure, pair } from './support.ts'

test('a script has no network, timers or bindings, even through a constructor', async () => {
  const names = ['fetch', 'WebSocket', 'setTimeout', 'process', 'require', 'env', 'caches', 'WebAssembly']
  const { result } = await exec(
    await pair(),
    `const global = editor.getShape.constructor('return globalThis')()
    return ${JSON.stringify(names)}.filter((name) => name in global)`,
  )
  expect(result).toEqual([])
})

test('a script leaves nothing behind for the next', async () => {
  const board = await pair()
  await exec(board, 'globalThis.left = Object.prototype.left = 1')
  expect((await exec(board, 'return typeof left')).result).toBe('undefined')
})

/** Filling memory is charged for by the byte, and is by far the quickest way to spend steps. */
const SPEND_MOST = `const page = new Uint8Array(2 ** 15)
  for (let left = ${0.85 * LIMITS.scriptSteps}; left > 0; left -= page.length / 16) page.fill(1)`

test('a script may spend most of its steps', async () => {
  expect((await exec(await pair(), `${SPEND_MOST}; return 'done'`)).result).toBe('done')
})

test.each([
  ['an endless loop', `${SPEND_MOST}; for (;;) try { for (;;); } catch {}`, 'ran too long'],
  [
    'an endless loop over the editor',
    `${SPEND_MOST}; for (;;) editor.getCurrentPageShapes()`,
    'ran too long',
  ],
  [
    'a loop over a heavy builtin',
    `${SPEND_MOST}; const text = 'ab'.repeat(1e6); for (;;) text.indexOf('c')`,
    'ran too long',
  ],
  ['a runaway regular expression', `${SPEND_MOST}; /(a+)+$/.test('a'.repeat(60) + '!')`, 'ran too long'],
  ['a memory bomb', 'const all = []; for (;;) all.push(new Uint8Array(1e6))', '48 MB of memory'],
  ['one vast allocation', 'new Uint8Array(1e9)', 'memory'],
  ['endless recursion', 'const f = () => f() + 1; f()', /stack overflow|too deep/],
  ['an endless wait', 'await new Promise(() => {})', 'never comes'],
  ['an import', `await import('cloudflare:workers')`, 'could not load'],
  ['a vast result', `return 'a'.repeat(${LIMITS.scriptResult})`, `the limit is ${LIMITS.scriptResult}`],
  [
    'a vast shape',
    `editor.createShape({ type: 'geo', props: { geo: 'cloud', w: 1e9 } })`,
    `${LIMITS.size} wide`,
  ],
])('%s ends with a 400, and the board works afterwards', async (_, code, cause) => {
  const board = await pair()
  const problem = await failure(board, `editor.deleteShape('web'); ${code}`)
  expect(problem).toMatchObject({ status: 400, code: 'script_failed', detail: expect.stringMatching(cause) })
  expect((await exec(board, `editor.deleteShape('db')`)).removed).toContain('db')
})

test('logs and the length of a script have their limits', async () => {
  const board = await pair()
  expect((await exec(board, 'for (let i = 0; i < 500; i++) console.log(i)')).logs).toHaveLength(
    LIMITS.scriptLogs,
  )
  expect((await failure(board, ';'.repeat(LIMITS.scriptLength + 1))).detail).toContain(
    String(LIMITS.scriptLength),
  )
})
