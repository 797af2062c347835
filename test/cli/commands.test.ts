import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { tryPort } from '../../cli/server/ports.ts'
import { createClient } from '../../protocol/client.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { familyOf } from './processes.ts'
import { box, project } from './support.ts'

const { root, run, json, start, path, read, write } = project('Shop $(id) & co')
const ids = ({ shapes }) => shapes.map(({ id }) => id)

describe('with no server', () => {
  test('status and stop start nothing and write nothing', async () => {
    const { code, out } = await run(['status', '--json'])
    expect([code, JSON.parse(out)]).toEqual([3, { running: false, project: root }])
    expect(await json(['stop'])).toEqual({ stopped: false })
    expect(existsSync(path('.drawroom'))).toBe(false)
  })

  test.each([
    [['drow'], 2, 'Did you mean draw?'],
    [['call', 'listBords'], 2, 'Did you mean "listBoards"?'],
    [['call', 'deleteBoard'], 2, 'needs --board'],
    [['import', 'a.tldr', '--replace'], 2, 'Say which board'],
    [['ls', '--url', 'localhost:8787'], 2, 'starts with https://'],
    [['export', '-o', 'board.pdf'], 2, 'Add --format'],
    [['draw', 'missing.json'], 1, 'There is no file missing.json'],
    [['draw', '{"shapes": ['], 1, 'is not valid JSON'],
  ])('%j is refused', async (args, code, message) => {
    const result = await run([...args, '--json'])
    expect(result).toMatchObject({ code, err: expect.stringContaining(message) })
    expect(JSON.parse(result.out).error.detail).toContain(message)
  })

  test('an address where nothing answers, or something else does, gets advice', async () => {
    const url = `http://127.0.0.1:${await tryPort(0)}`
    expect(await run(['ls', '--url', url])).toMatchObject({
      code: 3,
      err: expect.stringContaining('Check that the server is running'),
    })
    const { code, out } = await run(['doctor'], { env: { DRAWROOM_URL: url } })
    expect([code, JSON.parse(out).ok]).toEqual([1, false])
    expect(JSON.parse(out).checks.map(({ status }) => status)).toEqual([
      'failed',
      ...Array(8).fill('skipped'),
    ])

    expect((await run(['ls', '--url', await mock({ ok: true })])).err).toContain('is not Drawroom')
  })

  test('doctor reports a server of another version', async () => {
    const url = await mock({ ok: true, name: 'drawroom', version: '0.0.1', mode: 'local' })
    const { code, out } = await run(['doctor', '--url', url])
    expect(code).toBe(1)
    expect(JSON.parse(out).checks[1]).toEqual({
      name: 'version',
      status: 'failed',
      detail: expect.stringContaining('The server is 0.0.1'),
    })
  })

  async function mock(body: object) {
    const server = createServer((_, response) => response.end(JSON.stringify(body))).listen(0, '127.0.0.1')
    onTestFinished(() => void server.close())
    await once(server, 'listening')
    return `http://127.0.0.1:${server.address().port}`
  }
})

describe('with the server that the first command starts', () => {
  let first
  const call: ReturnType<typeof createClient> = (name, input) =>
    createClient(new URL(first.url).origin)(name, input)

  test('open makes a first board, and returns to it from any folder of the project', async () => {
    first = await json(['open'])
    expect(first.title).toBe('Shop $(id) & co')
    await call('draw', { board: 'Newer', create: true, ...box('a') })
    mkdirSync(path('packages/web'), { recursive: true })
    write('packages/web/package.json', '{}')
    expect((await json(['open'], { cwd: path('packages/web') })).url).toBe(first.url)
    expect((await run(['ls'])).out).toMatch(/^ {2}\w{10} +1 shape +Newer\n\* \w{10} +0 shapes +Shop/)
  })

  test('draw takes standard input, a file as Windows saves it, and flags; scene reads it back', async () => {
    expect((await json(['draw'], { input: JSON.stringify(ARCHITECTURE.draw) })).created).toHaveLength(29)
    write(
      'more.json',
      Buffer.from(`\ufeff${JSON.stringify(box('né'), null, 2).replaceAll('\n', '\r\n')}`, 'utf16le'),
    )
    const drawn = await json([
      'draw',
      'more.json',
      '--remove',
      'cdn',
      '--remove',
      'blob',
      '--agent',
      'Zoë 山',
    ])
    expect(drawn).toMatchObject({
      created: ['né'],
      removed: expect.arrayContaining(['cdn', 'blob']),
      repairs: [],
    })
    expect((await run(['scene', '--since', '1'])).out).toContain('Zoë 山')
    expect(await run(['draw', JSON.stringify(box('né', 'Late')), '--expect', '1'])).toMatchObject({ code: 5 })
  })

  test("a shape's text cannot command the terminal, and is whole in JSON", async () => {
    const text = 'a\u009b2Jb\u202ec'
    await call('draw', { board: 'Escapes', create: true, ...box('a', text) })
    expect((await run(['scene', 'Escapes'])).out).not.toMatch(/[\u009b\u202e]/)
    const { out } = await run(['call', 'shapes', '-b', 'Escapes'])
    expect(out).not.toMatch(/[\u009b\u202e]/)
    expect(JSON.parse(out).shapes[0].text).toBe(text)
  })

  test('export writes the format of the extension, and import brings it back', async () => {
    await json(['export', '-o', 'board.png'])
    expect(readFileSync(path('board.png')).toString('latin1', 1, 4)).toBe('PNG')
    await json(['export', '-o', 'board.tldr'])
    await json(['import', 'board.tldr', '--board', 'Again', '--create'])
    expect(ids(await call('shapes', { board: 'Again' })).toSorted()).toEqual(
      ids(await call('shapes', { board: first.id })).toSorted(),
    )
    await json(['import', '-', '--kind', 'mermaid', '-b', 'Newer'], { input: 'graph LR; cart --> pay' })
    expect((await run(['export', 'Newer', '--format', 'mermaid'])).out).toContain('pay')
  })

  test('a refused import leaves no board, and an empty board overwrites no file', async () => {
    expect((await run(['import', 'more.json', '--kind', 'tldr', '-b', 'Refused', '--create'])).code).toBe(1)
    await expect(call('getBoard', { board: 'Refused' })).rejects.toThrow('no board')

    await call('createBoard', { title: 'Empty' })
    const before = read('board.tldr')
    expect((await run(['export', 'Empty', '-o', 'board.tldr'])).code).toBe(5)
    expect(read('board.tldr')).toBe(before)
    await json(['export', 'Empty', '-o', 'board.tldr', '--force'])
    expect(read('board.tldr')).not.toContain('"shape:')
  })

  test('doctor passes, and leaves no board or file', async () => {
    const boards = async () => (await call('listBoards', {})).boards.map(({ id }) => id)
    const before = await boards()
    const { ok, checks } = await json(['doctor'])
    expect([ok, checks.filter(({ status }) => status !== 'passed')]).toEqual([true, []])
    expect(await boards()).toEqual(before)
    expect(read('.drawroom/mirror.json')).not.toContain('scratch')
  })

  test('watch prints each change once, and stop leaves no process', async () => {
    const { id: board } = await call('createBoard', {})
    await call('draw', { board, ...box('old') })
    const watch = start(['watch', board])
    onTestFinished(() => void watch.child.kill())
    await expect.poll(() => watch.output.err).toContain('Watching')
    await call('draw', { board, ...box('new') })
    await call('draw', { board, remove: ['old'] })
    await expect.poll(() => watch.output.out).toContain('"removed":["old"]')

    const processes = familyOf((await json(['status'])).pid)
    expect(processes().join()).toContain('workerd')
    expect(await json(['stop'])).toEqual({ stopped: true })
    await expect.poll(processes).toEqual([])

    await expect.poll(() => watch.output.err).toContain('Waiting for it')
    watch.child.kill('SIGINT')
    const { code, out } = await watch.ended
    expect(code).toBe(0)
    expect(
      out
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { board, clock: 2, operation: 'draw', created: ['new'] },
      { board, clock: 3, removed: ['old'] },
    ])
  })
})
