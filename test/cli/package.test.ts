import { execFile } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { beforeAll, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { createClient } from '../../protocol/client.ts'
import { SHAPE_TYPES } from '../../protocol/vocabulary.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { project } from './support.ts'

const exec = promisify(execFile)
const HOME = 'node_modules/drawroom'
const { root, start, json, path, write } = project('user', (folder) =>
  join(folder, HOME, manifest.bin.drawroom),
)
let facts: { url: string; demo: string }

// As an install lays it out, with only the files and the packages that package.json lists.
beforeAll(async () => {
  for (const file of ['package.json', ...manifest.files])
    cpSync(fromRoot(file), path(join(HOME, file)), { recursive: true })
  for (const name of Object.keys(manifest.dependencies))
    symlinkSync(fromRoot('node_modules', name), path(`node_modules/${name}`))

  const server = start(['serve', '--port', '0', '--demo', '--json'])
  await Promise.race([new Promise((resolve) => server.child.stdout.once('data', resolve)), server.ended])
  facts = JSON.parse(server.output.out || server.output.err)
})

test('the installed command serves the page, and draws and pictures the reference job', async () => {
  const { url } = await json(['draw', '-b', 'System', '--create', JSON.stringify(ARCHITECTURE.draw)])
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())![1]
  expect((await fetch(facts.url + script)).headers.get('content-type')).toContain('javascript')
  expect((await json(['export', 'System', '-o', 'system.png'])).bytes).toBeGreaterThan(10_000)
})

test('the demo has every type of shape that needs no other site or binary file', async () => {
  const { shapes, pages } = await createClient(facts.url)('shapes', { board: facts.demo.split('/').at(-1) })
  const drawn = new Set(shapes.map(({ type }) => type))
  expect(SHAPE_TYPES.filter((type) => !drawn.has(type))).toEqual(['webpage', 'model'])
  expect(pages).toHaveLength(5)
})

test('the notices have the licences of the code and fonts in every bundle, and of no tool', () => {
  const sections = readFileSync(path(join(HOME, 'THIRD_PARTY_NOTICES')), 'utf8').split(/\n-{80}\n\n/)
  const noticeOf = (name) => sections.find((section) => section.startsWith(`${name} `))
  expect(noticeOf('elkjs')).toMatch(/github.com\/kieler\/elkjs[^]*Eclipse Public License/)
  expect(noticeOf('@resvg/resvg-wasm')).toContain('MPL-2.0')
  expect(noticeOf('@fontsource-variable/noto-sans-jp')).toContain('SIL OPEN FONT LICENSE')
  for (const name of ['hono', 'mermaid', '@codemirror/view', '@modelcontextprotocol/ext-apps', 'commander'])
    expect(noticeOf(name), name).toMatch(/Permission is hereby granted|Apache License/)
  expect(noticeOf('vitest')).toBeUndefined()
})

test('a script gets the client, with its types', async () => {
  write(
    'script.mts',
    `import { createClient, Problem } from 'drawroom/client'
     const call = createClient('${facts.url}')
     const { created } = await call('draw', { board: 'Scripted', create: true, shapes: [{ id: 'a' }] })
     const ids: string[] = created
     // @ts-expect-error
     const refusal = await call('draw', { board: 'Scripted', shapes: [{ id: 'a', x: 'far' }] }).catch((error) => error)
     console.log(ids[0], refusal instanceof Problem && refusal.code)`,
  )
  const tsc = fromRoot('node_modules/typescript/bin/tsc')
  await exec(process.execPath, [tsc, '--noEmit', '--strict', '--module', 'nodenext', 'script.mts'], {
    cwd: root,
  })
  expect((await exec(process.execPath, ['script.mts'], { cwd: root })).stdout).toBe('a bad_input\n')
})
