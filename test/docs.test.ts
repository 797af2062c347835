import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { HOSTS } from '../cli/hosts/hosts.ts'
import { connectLines } from '../protocol/connect.ts'
import { LIMITS } from '../protocol/limits.ts'
import { fromRoot } from '../scripts/paths.ts'

const read = (path: string) => readFileSync(fromRoot(path), 'utf8')
const PAGES = readdirSync(fromRoot('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)

test('docs/limits.md states every limit, at its value', () => {
  const UNITS = { KB: 1024, MB: 1024 ** 2 }
  const rows = [...read('docs/limits.md').matchAll(/^\| `(\w+)` +\| ([\d,]+)(?: (KB|MB))? +\|/gm)]
  const stated = rows.map(([, name, value, unit]) => [
    name,
    Number(value.replaceAll(',', '')) * (UNITS[unit] ?? 1),
  ])
  expect(Object.fromEntries(stated)).toEqual(LIMITS)
})

test('the README connects each agent as the product does', () => {
  for (const { line } of connectLines('http://localhost:8787')) expect(read('README.md')).toContain(line)
})

test('docs/hosts.md has the files and the pump command of each host', () => {
  for (const { settings, agent, resume } of Object.values(HOSTS)) {
    const files = Object.keys(settings({ isDirect: false, hasToken: false })).map(
      (names) => names.split('|')[0],
    )
    for (const text of [...files, ...(resume ? [`--agent ${agent} --exec '${resume}'`] : [])])
      expect(read('docs/hosts.md')).toContain(text)
  }
})

test('every link between the pages leads to a file and a heading', () => {
  const anchorsOf = (path: string) =>
    [...read(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = ['README.md', 'CONTRIBUTING.md', ...PAGES].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page
      const isSound = existsSync(fromRoot(target)) && (!anchor || anchorsOf(target).includes(anchor))
      return isSound ? [] : [`${page}: ${link}`]
    }),
  )
  expect(broken).toEqual([])
})
