import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { takeNews } from '../../cli/mirror/news.ts'
import { syncIfRunning } from '../../cli/mirror/sync-now.ts'
import { findProject } from '../../cli/project.ts'
import { createClient } from '../../protocol/client.ts'
import { signIn } from '../../cli/caller.ts'
import { tokens } from '../support/tokens.ts'
import { BIN, ENV, project } from './support.ts'

const { root, run, json, path, read, write, client } = project('shop')
const here = findProject({ project: root })
const env = { ...ENV, GIT_CONFIG_GLOBAL: '/dev/null' }
const git = (...args: string[]) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8' })
const commit = () => (git('add', '-A'), git('commit', '-qm', 'Change'))
const CODE = 'export function charge(a) {\n  const fee = a * 2\n  return fee + 1\n}\n'
let call, origin

beforeAll(async () => {
  git('init', '-qb', 'main')
  for (const [key, value] of Object.entries({
    'user.name': 'Ada',
    'user.email': 'ada@example.com',
    'remote.origin.url': 'https://ada:secret@example.com/shop.git',
  }))
    git('config', key, value)
  write('.gitignore', '*.key\n')
  write('src/pay.ts', CODE)
  write('live.key', 'secret')
  call = await client()
  origin = new URL((await call('getBoard', { board: 'First' })).url).origin
})

async function draw(input: object) {
  await syncIfRunning(here)
  await call('draw', { board: 'Shop', create: true, ...input })
  await syncIfRunning(here)
  await takeNews(here)
}
const labels = async () =>
  (await syncIfRunning(here), await call('shapes', { board: 'Shop' })).shapes.map(({ text }) => text)

/** Commits one edit on a new branch and one on main, and merges them. Returns git's exit code. */
async function mergeOf(ours: object, theirs: object) {
  git('checkout', '-qB', 'theirs')
  await draw(theirs)
  commit()
  git('checkout', '-q', 'main')
  await draw(ours)
  commit()
  return spawnSync('git', ['merge', '--no-edit', 'theirs'], { cwd: root, env }).status
}
const db = (fields: object, ...more: object[]) => ({ shapes: [{ id: 'db', ...fields }, ...more] })

test("without the driver, a file with git's markers is merged from the index", async () => {
  await draw({
    shapes: [
      { id: 'data', type: 'frame', text: 'Data' },
      { id: 'db', text: 'DB', in: 'data' },
    ],
  })
  commit()
  expect((await json(['status'])).git).toContain('drawroom connect git')
  expect(await mergeOf(db({ text: 'Ours' }), db({ text: 'Theirs' }))).toBe(1)
  expect(await labels()).toEqual(expect.arrayContaining(['Ours', 'Theirs']))
  // Deleting the marker and the copy by hand picks ours.
  await draw({ remove: ['conflict:db', 'theirs:db'], ...db({ text: 'DB' }) })
  expect(git('status', '--short')).toBe('M  boards/shop.tldr\n')
  commit()
})

test('git merges and compares boards with the drivers, and reports a conflict until a side is picked', async () => {
  await json(['connect', 'git'])
  commit()
  const box = (id: string, text: string) => ({ id, text, in: 'data' })
  expect(
    await mergeOf(db({ color: 'red' }, box('cache', 'Redis')), db({ text: 'Orders DB' }, box('cdn', 'CDN'))),
  ).toBe(0)
  const { out } = await run(['diff', 'HEAD~2', '-o', '.drawroom/change.svg'])
  expect(out).toContain(
    '+ cache "Redis" in Data\n+ cdn "CDN" in Data\n~ db "DB" → "Orders DB": color blue → red\n',
  )
  expect(out).toContain(git('diff', 'HEAD~2'))
  expect(read('.drawroom/change.svg')).toContain('>added<')

  expect(await mergeOf(db({ text: 'MySQL' }), db({ text: 'Postgres' }))).toBe(1)
  expect(await run(['check'])).toMatchObject({
    code: 1,
    out: expect.stringContaining('"Shop": db "MySQL": Merge conflict'),
  })
  expect(git('status', '--short')).toBe('UU boards/shop.tldr\n')
  await json(['merge', '--theirs'])
  expect([git('status', '--short'), (await labels()).toSorted()]).toEqual([
    'M  boards/shop.tldr\n',
    ['CDN', 'Data', 'Postgres', 'Redis'],
  ])
  commit()
})

test('an agent draws files by reference, but only those of the project that git does not ignore', async () => {
  const agent = new Client({ name: 'Ada', version: '1.0.0' })
  onTestFinished(() => agent.close())
  await agent.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd: root, env }),
  )
  const send = async (input: object) =>
    (await agent.callTool({ name: 'draw', arguments: { board: 'Shop', ...input } })).content[0].text
  expect(tokens((await agent.listTools()).tools)).toBeLessThanOrEqual(2800)

  write('flow.mmd', 'flowchart LR\n a --> b')
  write('src/pay.ts', `${CODE}// New\n`)
  await send({
    file: 'flow.mmd',
    shapes: [
      { id: 'code', file: 'src/pay.ts#charge' },
      { id: 'change', git: 'HEAD' },
    ],
  })
  const cardText = async (id: string) => (await call('getCard', { board: 'Shop', id })).text
  expect([await cardText('code'), await cardText('change'), await labels()]).toEqual([
    CODE.trim(),
    expect.stringContaining('+// New'),
    expect.arrayContaining(['a', 'b']),
  ])

  symlinkSync(BIN, path('outside.ts'))
  symlinkSync('live.key', path('inside.ts'))
  for (const file of [
    'live.key',
    'inside.ts',
    'outside.ts',
    '../x',
    BIN,
    '.git/config',
    '.drawroom/mirror.json',
  ])
    expect(await send({ shapes: [{ id: 'x', file }] })).toMatch(/: shapes\[0].file: .*(ignores|project)/)
  for (const range of ['--output=x', 'HEAD:.gitignore HEAD:src/pay.ts'])
    expect(await send({ shapes: [{ id: 'x', git: range }] })).toMatch(/: shapes\[0].git: /)
  for (const link of ['outside.ts', 'inside.ts']) rmSync(path(link))
})

test('check finds drift, --fix follows it, and changed code waits in Review until a person validates it', async () => {
  await draw(db({ link: 'src/pay.ts#L2-L3' }, { id: 'cache', link: 'src/pay.ts#charge' }))
  await json(['export', 'Shop', '-o', 'shop.svg', '--keep'])
  expect(read('shop.svg')).toContain('href="https://example.com/shop/blob/HEAD/src/pay.ts#L2-L3"')
  expect(read('boards/shop.tldr')).not.toContain('secret')
  expect(
    (await json(['where', 'pay.ts'], { cwd: path('src') })).shapes.map(({ shape }) => shape).toSorted(),
  ).toEqual(['cache', 'code', 'db'])
  commit()

  git('mv', 'src/pay.ts', 'src/billing.ts')
  commit()
  write('src/billing.ts', `// Billing\n\n${CODE.replace('+ 1', '+ 2')}`)
  write('flow.mmd', 'flowchart LR\n a --> c')
  const { code, out } = await run(['--json', 'check'])
  expect([code, JSON.parse(out).problems.map(({ shape, text }) => `${shape}: ${text}`)]).toEqual([
    1,
    [
      'cache: src/pay.ts#charge is now src/billing.ts#charge.',
      'code: src/pay.ts#charge is now src/billing.ts#charge. It is stale, since src/billing.ts#charge has changed.',
      'db: src/pay.ts#L2-L3 is now src/billing.ts#L4-L5.',
      'flow: It is stale, since flow.mmd has changed.',
    ],
  ])
  expect((await json(['check', '--fix'])).fixed).toHaveLength(5)
  expect([await labels(), read('shop.svg')]).toEqual([
    expect.arrayContaining(['c', expect.stringContaining('+ 2')]),
    expect.stringContaining('billing.ts#L4-L5'),
  ])

  const person = createClient(origin, await signIn(origin, 'Bea'))
  expect((await person('previewSource', { board: 'Shop', shape: 'db' })).source).toEqual({
    text: '  const fee = a * 2\n  return fee + 2',
    line: 4,
    file: path('src/billing.ts'),
  })
  await expect.poll(async () => (await person('listReviews', {})).due).toBe(2)
  await person('review', { board: 'Shop', shape: 'db', outcome: 'correct' })
  expect((await person('listReviews', {})).cards).toMatchObject([
    { shape: 'cache', code: 'src/billing.ts#charge' },
  ])

  // No editor of a board can have a file read by naming it.
  await draw({
    page: 'Other',
    shapes: [
      { id: 'spy', type: 'code', text: '?', follows: 'src/billing.ts' },
      { id: 'key', link: 'live.key' },
    ],
  })
  expect((await person('previewSource', { board: 'Shop', shape: 'key' })).source).toBeUndefined()
  write('src/billing.ts', '// Billing\n')
  const last = JSON.parse((await run(['--json', 'check', '--fix'])).out)
  expect([last.problems.map(({ shape }) => shape), last.fixed]).toEqual([
    ['cache', 'code', 'db', 'key', 'spy'],
    [],
  ])
})

test('the versions of a board share its images, and one is whole again when it is imported', async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">${'<g/>'.repeat(20_000)}</svg>`
  const edit = (text: string) =>
    draw({
      board: 'Art',
      shapes: [{ id: 'pic', type: 'image', src: `data:image/svg+xml;base64,${btoa(svg)}`, text }],
    })
  await edit('One')
  const first = read('boards/art.tldr')
  for (const text of ['Two', 'Three']) await edit(text)
  const { board, versions } = await json(['versions', 'Art'])
  const folder = path(`.drawroom/versions/${board}`)
  const bytes = readdirSync(folder, { recursive: true }).reduce(
    (sum, name) => sum + statSync(`${folder}/${name}`).size,
    0,
  )
  expect(bytes).toBeLessThan(1.3 * first.length)
  await json(['import', versions.at(-1).file, '--replace', '-b', board])
  expect(read('boards/art.tldr')).toBe(first)
})

test('a diagram of a schema is kept true by follow and by check', async () => {
  const rows = async () =>
    (await call('shapes', { board: 'Data' })).shapes.flatMap((shape) => shape.rows ?? [])
  write('db/schema.sql', 'CREATE TABLE a (one int);')
  await json(['import', 'db/schema.sql', '--kind', 'diagram', '-b', 'Data', '--create'])
  write('db/schema.sql', 'CREATE TABLE a (two int);')
  expect((await json(['check', '--fix', '-b', 'Data'])).fixed).toMatchObject([{ shape: 'db-schema-sql' }])
  expect(await rows()).toEqual(['two int'])
  write('db/schema.sql', 'CREATE TABLE a (three int);')
  await json(['follow', '--once', 'db', '-b', 'Data'])
  expect(await rows()).toEqual(['three int'])
  write('compose.yaml', 'services:\n  db:\n    environment: [PASSWORD=hunter2]\n')
  await json(['follow', '--once', 'compose.yaml', '--kind', 'diagram', '-b', 'Data'])
  expect(read('boards/data.tldr')).toContain('compose-yaml.db')
  expect(read('boards/data.tldr')).not.toContain('hunter2')
})
