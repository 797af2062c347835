import { expect, test } from 'vitest'
import { filled, wordsOf } from '../../cli/pump/command-line.ts'
import { stage } from '../steering/support.ts'
import { origin } from '../support/server.ts'
import { project } from './support.ts'

const repo = project('pumped')
const pump = (board, exec: string) =>
  repo.run(['pump', board.id, '--url', origin, '--agent', 'Ada', '--once', '--exec', exec])

repo.write('my agent.mjs', 'console.log(JSON.stringify(process.argv.slice(2)))')

test('a message reaches the command as one argument, whatever is in it, and is then done', async () => {
  const { ada, steer, statusOf } = await stage()
  const text = `it's "$(touch made)"; \`id\` {from} $& *\n| cat`
  const running = pump(ada, `node 'my agent.mjs' {message} "by {from}" {shapes}`)
  const id = await steer(text, 'Ada', { shapes: ['a', 'b'] })
  const { code, out } = await running
  expect([code, JSON.parse(out)]).toEqual([0, [text, 'by Pat', 'a,b']])
  expect(await statusOf(id)).toBe('done')
})

test.each(['node -e "process.exit(3)"', 'no-such-program {message}'])(
  'if %s fails, the message stays queued',
  async (exec) => {
    const { ada, steer } = await stage()
    await steer('Hello')
    expect(await pump(ada, exec)).toMatchObject({ code: 1, err: expect.stringContaining('still queued') })
    expect((await ada.call('inbox')).messages).toMatchObject([{ text: 'Hello', attempt: 1 }])
  },
)

test.each([
  ["sh -c 'echo {message}'", true],
  ['env A=1 /bin/bash -o pipefail -lc "run {from}"', true],
  ['python3 -c {message}', true],
  [`sh -c 'notify "$1"' sh {message}`, false],
  ['node agent.mjs -p {message}', false],
  ['gemini --resume latest -p {message}', false],
])('%s is refused for a placeholder in a script: %s', async (template, isRefused) => {
  const refusal = await Promise.try(wordsOf, template).then(() => '', String)
  expect(refusal.includes('inside a script')).toBe(isRefused)
})

test('a message passes for neither an option nor the program', () => {
  const values = { message: '--yes', id: '', from: '', board: '', shapes: '' }
  expect(filled(wordsOf('run {message} --text={message} -- {message}'), values)).toEqual([
    'run',
    ' --yes',
    '--text=--yes',
    '--',
    '--yes',
  ])
  for (const template of ['{message}', '', 'run {message} | tee log'])
    expect(() => wordsOf(template)).toThrow('--exec')
})
