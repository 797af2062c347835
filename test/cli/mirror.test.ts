import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { lock } from '../../cli/lock.ts'
import { nameFor } from '../../cli/mirror/folder.ts'
import { takeNews } from '../../cli/mirror/news.ts'
import { syncMirror } from '../../cli/mirror/sync.ts'
import { surplusOf, type Version, versionsOf } from '../../cli/mirror/versions.ts'
import { findProject } from '../../cli/project.ts'
import { findServer } from '../../cli/server/background.ts'
import { type Client, createClient } from '../../protocol/client.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { box, project } from './support.ts'

const [{ root, run, json, path, read, write, client }, clone] = [project('origin'), project('clone')]
const here = findProject({ project: root })
const DOT = `data:image/svg+xml;base64,${btoa('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>')}`
let call: Client
beforeAll(async () => void (call = await client()))

/** What each command does, and the server every second. */
const sync = async () => syncMirror(here, (await findServer(here.data))!, { isThorough: true })
const texts = async (board: string) =>
  (await call('shapes', { board })).shapes.map(({ text }) => text).toSorted()
const versions = (board: string) => versionsOf(here, board).map(({ file }) => readFileSync(file, 'utf8'))
const retext = (file: string, from: string, to: string) =>
  write(file, read(file).replace(`"text": "${from}"`, `"text": "${to}"`))

/** A board with one box, in step with its file. */
async function saved(title: string) {
  const { board } = await call('draw', { board: title, create: true, ...box('a', 'One') })
  await sync()
  await takeNews(here)
  return { board, file: `boards/${title.toLowerCase()}.tldr` }
}

/** No pass runs until all of `work` is done. */
async function atOnce(work: () => unknown) {
  const unlock = await lock(path('.drawroom/mirror.lock'))
  await Promise.try(work).finally(unlock)
  return sync()
}

test('a board is saved with no command, and an edit changes only its own lines', async () => {
  await call('draw', { board: 'System', create: true, ...ARCHITECTURE.draw })
  await expect.poll(() => existsSync(path('boards/system.tldr'))).toBe(true)
  expect(readdirSync(path('boards')).filter((name) => name.endsWith('.tldr'))).toEqual(['system.tldr'])
  const before = read('boards/system.tldr')

  const { board } = await json(['draw', '-b', 'System', '{"shapes": [{"id": "cdn", "color": "red"}]}'])
  const lines = before.split('\n')
  const changed = read('boards/system.tldr')
    .split('\n')
    .filter((line, i) => line !== lines[i])
  expect(changed).toEqual(['        "color": "red",'])
  const [version] = (await json(['versions', board])).versions
  expect(readFileSync(version.file, 'utf8')).toBe(before)
  await json(['import', version.file, '--replace', '-b', board])
  expect(read('boards/system.tldr')).toBe(before)
})

test('a fresh clone has the boards at their ids, and leaves the files as they are', async () => {
  const picture = { id: 'dot', type: 'image', src: DOT } as const
  const { board } = await call('draw', { board: 'System', page: 'Second', shapes: [picture] })
  await sync()
  const file = read('boards/system.tldr')
  const asOnWindows = `\ufeff${file.replaceAll('\n', '\r\n')}`
  clone.write('boards/system.tldr', asOnWindows)

  const opened = await clone.json(['open'])
  expect(opened).toMatchObject({ id: board, title: 'System' })
  const theirs = createClient(new URL(opened.url).origin)
  const drawingOf = async (client: Client) =>
    (await (await client('export', { board, format: 'svg' })).text()).length
  expect(await drawingOf(theirs)).toBe(await drawingOf(call))
  expect(await clone.json(['save'])).toEqual({ saved: [] })
  expect(clone.read('boards/system.tldr')).toBe(asOnWindows)

  // The same edit in both gives the same file, and a stop saves the last one.
  for (const client of [call, theirs])
    await client('draw', { board, shapes: [{ id: 'cdn', color: 'green' }] })
  await Promise.all([clone.json(['stop']), sync()])
  expect(clone.read('boards/system.tldr')).toContain('"color": "green"')
  expect(clone.read('boards/system.tldr')).toBe(read('boards/system.tldr'))
})

test('storage that is lost takes no file with it', async () => {
  rmSync(clone.path('.drawroom/v3'), { recursive: true })
  expect((await clone.json(['ls'])).boards).toMatchObject([{ title: 'System', shapes: 30 }])
  await clone.json(['stop'])
})

test('a changed file is loaded, locked shapes too, and the earlier board is kept', async () => {
  const { board, file } = await saved('Pulled')
  await call('exec', { board, code: "editor.toggleLock(['a'])" })
  await sync()
  retext(file, 'One', 'Two')
  const { ctimeMs } = statSync(path(file))
  expect(await run(['scene', board])).toMatchObject({
    out: expect.stringContaining('"Two"'),
    err: expect.stringMatching(/^boards\/pulled.tldr changed.*\n$/),
  })
  await sync()
  expect(statSync(path(file)).ctimeMs).toBe(ctimeMs)
  expect(versions(board)[0]).toContain('"One"')
})

test('when both have changed they are merged, and status names a conflict until it is settled', async () => {
  const { board, file } = await saved('Contested')
  await atOnce(async () => {
    write(file, read(file).replace('"color": "black"', '"color": "red"'))
    await call('draw', { board, ...box('a', 'Two') })
  })
  expect((await call('shapes', { board })).shapes).toMatchObject([{ text: 'Two', color: 'red' }])
  const { warnings } = await atOnce(async () => {
    retext(file, 'Two', 'Theirs')
    await call('draw', { board, ...box('a', 'Mine') })
  })
  expect(warnings).toEqual([expect.stringContaining(`${file} has 1 merge conflict`)])
  expect(await texts(board)).toEqual([expect.stringContaining('Merge conflict'), 'Mine', 'Theirs'])
  expect(read(file)).toMatch(/"Mine"[^]*"Theirs"/)
  await call('draw', { board, remove: ['conflict:a'] })
  expect((await sync()).warnings).toEqual([])
})

test('an empty board overwrites a full file only with --force', async () => {
  const { board, file } = await saved('Cleared')
  const full = read(file)
  expect((await run(['draw', '-b', board, '--remove', 'a'])).err).toContain('is empty')
  expect(await run(['save'])).toMatchObject({ code: 5, err: expect.stringContaining('--force') })
  expect(read(file)).toBe(full)
  expect(await json(['save', board, '--force'])).toEqual({ saved: [file] })
  expect(read(file)).not.toContain('"shape:')
  expect(versions(board)).toEqual([full])
})

test.each([
  [
    'Markers',
    (text) => text.replace(/^.*"One".*\n/m, '<<<<<<< HEAD\n$&=======\n$&>>>>>>> theirs\n'),
    'has a merge conflict at line',
  ],
  ['Short', (text) => text.slice(0, 200), 'is not valid JSON'],
  ['Damaged', (text) => text.replace('"geo": "rectangle"', '"geo": 5'), 'cannot be loaded'],
])(
  'a file that cannot be loaded is named with its cause, and left alone: %s',
  async (title, damage, cause) => {
    const { board, file } = await saved(title)
    const [sound, broken] = [read(file), damage(read(file))]
    const boards = (await call('listBoards', {})).boards.length
    await atOnce(async () => {
      write(file, broken)
      await call('draw', { board, ...box('b', 'Meanwhile') })
    })
    expect((await sync()).warnings).toEqual([expect.stringContaining(`${file} ${cause}`)])
    expect([read(file), await texts(board)]).toEqual([broken, ['Meanwhile', 'One']])
    expect((await call('listBoards', {})).boards).toHaveLength(boards)

    write(file, sound)
    expect((await sync()).warnings).toEqual([])
    expect(read(file)).toContain('Meanwhile')
  },
)

test("the other side of a merge, saved beside the conflicted file, does not take the board's place", async () => {
  const { board, file } = await saved('Merged')
  const ours = read(file)
  await atOnce(() => {
    write(file, `<<<<<<< HEAD\n${ours}`)
    write('boards/theirs.tldr', ours.replace('"text": "One"', '"text": "Theirs"'))
  })
  await atOnce(() => write(file, ours))
  expect([await texts('Merged'), await texts(board), await texts('theirs')]).toEqual([
    ['One'],
    ['One'],
    ['Theirs'],
  ])
})

test('a file that is removed leaves its board, and comes back only when asked', async () => {
  const { board, file } = await saved('Branched')
  rmSync(path(file))
  expect((await sync()).warnings).toEqual([expect.stringContaining(`${file} is gone`)])
  expect([existsSync(path(file)), await texts(board)]).toEqual([false, ['One']])
  expect(await json(['save', 'Branched'])).toEqual({ saved: [file] })
})

test("a deleted board's file is kept aside, and brings the board back", async () => {
  const { board, file } = await saved('Deleted')
  const content = read(file)
  await call('deleteBoard', { board })
  await sync()
  expect([existsSync(path(file)), versions(board)]).toEqual([false, [content]])
  write(file, content)
  await sync()
  expect(await texts(board)).toEqual(['One'])
})

test("a trashed board's file brings the board back, at its id", async () => {
  const { board, file } = await saved('Trashed')
  const content = read(file)
  await call('fileBoard', { board, trashed: true })
  await sync()
  expect(existsSync(path(file))).toBe(false)
  expect((await atOnce(() => write(file, content))).warnings).toEqual([])
  const { boards } = await call('listBoards', {})
  expect(boards.filter(({ title }) => title.startsWith('Trashed'))).toMatchObject([{ id: board }])
  expect([read(file), await texts(board)]).toEqual([content, ['One']])
})

test('a file follows its title until it is named otherwise, and a copy is a board of its own', async () => {
  const { board, file } = await saved('Draft')
  await call('renameBoard', { board, title: 'Final' })
  await sync()
  expect(existsSync(path(file))).toBe(false)
  await atOnce(() => {
    renameSync(path('boards/final.tldr'), path('boards/ours.tldr'))
    cpSync(path('boards/ours.tldr'), path('boards/variant.tldr'))
  })
  await call('renameBoard', { board, title: 'Last' })
  const variant = await call('draw', { board: 'variant', ...box('a', 'Varied') })
  await sync()
  expect(read('boards/ours.tldr')).toContain('"name": "Last"')
  expect(read('boards/variant.tldr')).toMatch(new RegExp(`"drawroomBoard": "${variant.board}"[^]*Varied`))
  expect(await texts(board)).toEqual(['One'])
})

test('a drawing from stock tldraw becomes a board', async () => {
  const old = readFileSync(new URL('../fixtures/old-schema.tldr', import.meta.url), 'utf8')
  await atOnce(() => write('boards/From elsewhere.tldr', old))
  expect((await sync()).warnings).toEqual([])
  expect((await call('getBoard', { board: 'From elsewhere' })).shapes).toBeGreaterThan(0)
  expect(read('boards/From elsewhere.tldr')).toBe(old)
})

test.each([
  ['../../.bashrc', 'bashrc.tldr'],
  ['--rf $(x) `y`', 'rf-x-y.tldr'],
  ['認証 Flow', '認証-flow.tldr'],
  ['🚀', 'board.tldr'],
  ['CON', 'con-board.tldr'],
  ['Taken', 'taken-2.tldr'],
  ['𠀀'.repeat(60), `${'𠀀'.repeat(50)}.tldr`],
])('the file of %j', (title, name) => {
  expect(nameFor(title, (other) => other !== 'taken.tldr')).toBe(name)
})

test('old saves are thinned to one an hour, and other versions are not', () => {
  const at = (minutes: number) => new Date(Date.UTC(2026, 0, 1, 0, minutes)).toISOString()
  const all = Array.from({ length: 180 }, (_, n): Version => ({
    file: String(n),
    at: at(n),
    before: n === 7 ? 'load' : 'save',
  })).toReversed()
  const surplus = surplusOf(all)
  const kept = all.filter((version) => !surplus.includes(version)).map(({ file }) => Number(file))
  expect(kept.slice(19)).toEqual([160, 120, 60, 7, 0])
})
