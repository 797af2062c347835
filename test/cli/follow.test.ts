import { execFileSync } from 'node:child_process'
import { renameSync, rmSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { importedBy, importsIn } from '../../cli/follow/imports/languages.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { type Board, newBoard } from '../support/board.ts'
import { person } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { origin } from '../support/server.ts'
import { openTab } from '../support/tab.ts'
import { project } from './support.ts'

describe('imports', () => {
  const importsOf = (path: string, text: string, others: string, go = '') => {
    const files = new Set([path, ...others.split(' ')])
    const read = (file: string) => (file === 'svc/go.mod' ? go : files.has(file) ? '' : undefined)
    return importedBy(path, importsIn(path, text), { files, read }).join(' ')
  }

  test('JavaScript and TypeScript', () => {
    const text = `
      import type { A } from './a.js'
      export * from "../lib"
      import './c.css'
      const quote = /['"]/, view = <p>it's {await import(/* lazy */ \`./d\`)}</p>, e = require('./e.cjs')
      // import './no'
      /* import './no' */ const text = "import './no'", list = Array.from('./no')
      import no from 'no'`
    const wanted = 'src/a.ts lib/index.tsx src/c.css src/d.jsx src/e.cts'
    expect(importsOf('src/main.tsx', text, `${wanted} src/no.ts`)).toBe(wanted)
  })

  test('Python', () => {
    const text = `"""\nimport app.no\n"""\nimport os, app.a as a  # import app.no\nfrom . import (b,\n  thing)\nfrom ..c import d\ndef f():\n  from app.e import *`
    const wanted = 'src/app/a.py src/app/sub/b.py src/app/sub/__init__.py src/app/c.py src/app/e/__init__.py'
    expect(
      importsOf('src/app/sub/main.py', text, `${wanted} src/app/__init__.py src/app/no.py src/app/sub/os.py`),
    ).toBe(wanted)
  })

  test('Go', () => {
    const text = `package main\nimport (\n"fmt"\ndb "x.dev/m/store"\n// "x.dev/m/no"\n"x.dev/mno"\n)\nvar s = "x.dev/m/no"`
    const wanted = 'svc/store/a.go svc/store/b.go'
    expect(
      importsOf('svc/cmd/main.go', text, `${wanted} svc/store/a_test.go svc/no/no.go`, 'module x.dev/m\n'),
    ).toBe(wanted)
  })

  test('Rust', () => {
    const text = `pub mod tcp;\nuse crate::{db::{self, pool::Pool as P}, Error};\nuse super::util::*;
      /* /* */ use crate::no; */ // mod no;
      fn f<'a>(s: &'a str) { let _ = ('"', r#"use crate::no;"#); }
      mod tests { use super::*; }`
    const wanted = 'src/net/http/tcp.rs src/db/mod.rs src/db/pool.rs src/lib.rs src/net/util.rs'
    expect(importsOf('src/net/http.rs', text, `${wanted} src/no.rs src/net/mod.rs src/net/http/no.rs`)).toBe(
      wanted,
    )
  })
})

const repo = project('followed')
execFileSync('git', ['init', '--quiet'], { cwd: repo.root })

const argsFor = (board: Board, ...rest: string[]) => ['follow', '--url', origin, '--board', board.id, ...rest]
const card = (board: Board, id: string) => board.call('getCard', { id })
const arrowsOn = async (board: Board) =>
  (await board.listing()).arrows.map(({ from, to }) => `${from} ${to}`).toSorted()
const move = (from: string, to: string) => renameSync(repo.path(from), repo.path(to))

test('cards and their arrows follow saves, renames and deletions, and wait for a person', async () => {
  const board = await newBoard({ shapes: [{ id: 'note' }] })
  repo.write('.gitignore', 'built/\n')
  for (const file of ['b.ts', 'c.ts', '.env', 'built/out.js', 'node_modules/m/index.js', 'b.ts~'])
    repo.write(`app/${file}`, `// ${file}`)
  repo.write('app/a.ts', "import './b.js'")
  repo.write('app/rows.csv', 'a,b\n"open')
  const { child, output } = repo.start(argsFor(board, 'app'))
  onTestFinished(() => void child.kill())
  await expect.poll(() => output.err).toContain('Following 3 files')
  expect(output.err).toContain('app/rows.csv: line 2: a quote opens here')
  expect(Object.keys(await board.shapes()).toSorted()).toEqual([
    'file:app/a.ts',
    'file:app/b.ts',
    'file:app/c.ts',
    'note',
  ])
  expect(await card(board, 'file:app/a.ts')).toMatchObject({
    type: 'code',
    title: 'app/a.ts',
    options: { follows: 'app/a.ts' },
  })
  await board.draw({
    arrows: [
      { from: 'file:app/a.ts', to: 'file:app/b.ts' },
      { from: 'note', to: 'file:app/c.ts' },
    ],
  })
  expect(await arrowsOn(board)).toHaveLength(3)

  repo.write('app/rows.csv', 'a,b\n1,2')
  repo.write('app/a.ts.tmp', "import './d.js'")
  move('app/a.ts.tmp', 'app/a.ts')
  move('app/c.ts', 'app/d.ts')
  rmSync(repo.path('app/b.ts'))
  await expect
    .poll(() => arrowsOn(board))
    .toEqual(['file:app/a.ts file:app/b.ts', 'file:app/a.ts file:app/c.ts', 'note file:app/c.ts'])
  expect((await card(board, 'file:app/a.ts')).text).toBe("import './d.js'")
  expect(await card(board, 'file:app/c.ts')).toMatchObject({
    title: 'app/d.ts',
    options: { follows: 'app/d.ts' },
  })
  expect(await card(board, 'file:app/b.ts')).toMatchObject({ title: 'app/b.ts (deleted)', text: '// b.ts' })
  expect((await card(board, 'file:app/rows.csv')).summary).toBe('1 row: a, b')

  const { socket } = await openTab(board, { headers: await person('Pat') })
  const viewport = { x: 0, y: 0, w: 9, h: 9 }
  const hold = (...held: string[]) =>
    socket.send(JSON.stringify({ type: 'attention', page: 'page:page', viewport, selected: [], held }))
  hold(recordIdOf('file:app/a.ts'))
  await expect.poll(() => board.text()).toContain('"Pat"')
  repo.write('app/a.ts', '// held')
  repo.write('app/d.ts', '// free')
  await expect.poll(() => output.err).toMatch(/app\/a.ts: .*Pat/)
  await expect.poll(async () => (await card(board, 'file:app/c.ts')).text).toBe('// free')
  hold()
  await expect.poll(async () => (await card(board, 'file:app/a.ts')).text).toBe('// held')
})

test('a later run finds its cards, and a card can be pointed at another file', async () => {
  const board = await newBoard({
    shapes: [{ id: 'note' }, { id: 'plan', type: 'markdown', text: 'Old' }],
    arrows: [{ from: 'note', to: 'plan' }],
  })
  const once = async (...args: string[]) => (await repo.json(argsFor(board, '--once', ...args))).changes
  repo.write('docs/plan.md', '# Plan')
  repo.write('docs/logo.png', pngOf(8, 8))
  repo.write('docs/wide.txt', Buffer.from('\uFEFFZoë', 'utf16le'))

  await once('--card', 'plan', 'docs/plan.md')
  expect(await card(board, 'plan')).toMatchObject({ text: '# Plan', title: 'docs/plan.md' })
  expect(await once('docs')).toMatchObject([
    { event: 'created', path: 'docs/logo.png' },
    { event: 'created', path: 'docs/wide.txt' },
  ])
  expect(await card(board, 'file:docs/wide.txt')).toMatchObject({ text: 'Zoë', title: 'docs/wide.txt' })

  move('docs/plan.md', 'docs/final.md')
  expect(await once('docs')).toEqual([
    { event: 'renamed', id: 'plan', from: 'docs/plan.md', path: 'docs/final.md' },
  ])
  expect(await arrowsOn(board)).toEqual(['note plan'])
  expect((await board.shapes())['file:docs/logo.png'].type).toBe('image')
})

test('too many files are refused before any is sent', async () => {
  for (let i = 0; i <= LIMITS.followedFiles; i++) repo.write(`many/${i}.txt`, '')
  const board = await newBoard()
  expect(await repo.run(argsFor(board, 'many'))).toMatchObject({
    code: 1,
    err: expect.stringContaining('501 files to follow, and the limit is 500'),
  })
  expect(await board.shapes()).toEqual({})
})
