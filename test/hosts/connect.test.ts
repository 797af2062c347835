import {
  existsSync,
  globSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { parse as parseToml } from '@decimalturn/toml-patch'
import * as fc from 'fast-check'
import { parse } from 'jsonc-parser'
import { beforeEach, expect, test } from 'vitest'
import { HOSTS } from '../../cli/hosts/hosts.ts'
import { withSettings } from '../../cli/hosts/settings-file.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { project } from '../cli/support.ts'
import { pumpCommandOf } from './support.ts'

const { root, run, json, path, read, write } = project('connected')
const HOSTED = 'https://boards.example.com'

const files = () =>
  Object.fromEntries(
    globSync(['.*', '.*/**'], { cwd: root })
      .filter((file) => statSync(path(file)).isFile())
      .map((file) => [file, read(file)]),
  )

beforeEach(() => {
  for (const entry of globSync('.*', { cwd: root }))
    if (entry !== '.git') rmSync(path(entry), { recursive: true })
  mkdirSync(path('node_modules/drawroom'), { recursive: true })
})

test.each(Object.keys(HOSTS))(
  '%s: a dry run shows what is then written, once, with no path or token',
  async (host) => {
    const planned = await json(['connect', host, '--dry-run'])
    expect(files()).toEqual({})
    expect((await json(['connect', host])).changes).toEqual(planned.changes)
    const local = files()
    expect(Object.keys(local).toSorted()).toEqual(planned.changes.map(({ file }) => file).toSorted())
    expect(local[`${HOSTS[host].skills}/drawroom/SKILL.md`]).toBe(
      readFileSync(fromRoot('skills/drawroom/SKILL.md'), 'utf8'),
    )
    expect((await json(['connect', host])).changes).toEqual([])

    const settings = () =>
      JSON.stringify(Object.entries(files()).filter(([file]) => !file.endsWith('SKILL.md')))
    await json(['connect', host, '--url', `${HOSTED}/b/abc`, '--token', 'drawroom_secret'])
    expect(settings()).toContain(HOSTED)
    for (const text of ['drawroom_secret', root, fromRoot()]) expect(settings()).not.toContain(text)
    await json(['connect', host, '--url', HOSTED])
    expect(settings()).toContain(`${HOSTED}/mcp`)
    expect(settings()).not.toMatch(/npx|DRAWROOM_TOKEN/)
  },
)

const MINE = `// My servers
{
\t"servers": {
\t\t/* The tracker */
\t\t"tracker": { "command": "tracker", "args": ["--all"] }, // slow
\t},
\t"inputs": []
}
`

test.each([
  ['clean', MINE],
  ['with CRLF and a byte-order mark', `\ufeff${MINE.replaceAll('\n', '\r\n')}`],
])("a user's settings, %s, only gain lines", async (_, mine) => {
  write('.vscode/mcp.json', mine)
  await json(['connect', 'vscode'])
  const lines = read('.vscode/mcp.json').split(/(?<=\n)/)
  const added = lines.splice(3, lines.length - mine.split(/(?<=\n)/).length)
  expect(lines.join('')).toBe(mine)
  for (const line of added) expect(line).toMatch(mine.includes('\r') ? /^\t\t.*\r\n$/ : /^\t\t.*\n$/)
  expect(parse(`{${added.join('')}}`).drawroom.args).toEqual([
    '--no',
    'drawroom',
    'mcp',
    '--agent',
    'Copilot',
  ])
})

test.each([
  '# Mine\nmodel = "o5" # the best\n\n[mcp_servers.tracker]\ncommand = \'tracker\' # slow\n',
  '# Mine\r\nmodel = "o5" # the best\r\n',
  '# Mine\nmcp_servers = { tracker = { command = "tracker" } } # slow\n',
  '[mcp_servers.drawroom] # Mine\nurl = "http://localhost:8787/mcp"\nstartup_timeout_sec = 90 # slow\n',
])('TOML keeps its comments and values: %j', async (mine) => {
  write('.codex/config.toml', mine)
  await json(['connect', 'codex'])
  const text = read('.codex/config.toml')
  expect(text.match(/#.*/g)).toEqual(mine.match(/#.*/g))
  expect(parseToml(text)).toMatchObject(parseToml(mine.replace(/^url.*\n/m, '')))
  expect(parseToml(text).mcp_servers.drawroom).toMatchObject({ command: 'npx' })
  expect(text).not.toContain('url')
  expect((await json(['connect', 'codex'])).changes).toEqual([])
})

test('other hooks stay, a linked file stays a link, and an edited skill is kept unless forced', async () => {
  const other = { hooks: [{ type: 'command', command: 'make lint' }] }
  write('.shared/claude.json', JSON.stringify({ hooks: { Stop: [other] } }))
  write('.claude/skills/drawroom/SKILL.md', 'Mine')
  symlinkSync('../.shared/claude.json', path('.claude/settings.json'))
  expect((await json(['connect', 'claude-code'])).kept).toEqual(['.claude/skills/drawroom/SKILL.md'])
  expect(lstatSync(path('.claude/settings.json')).isSymbolicLink()).toBe(true)
  expect(JSON.parse(read('.shared/claude.json')).hooks.Stop).toMatchObject([
    other,
    { hooks: [{ asyncRewake: true }] },
  ])
  await json(['connect', 'claude-code', '--force'])
  expect(read('.claude/skills/drawroom/SKILL.md')).toContain('name: drawroom')
})

test.each([
  ['cursor', '.cursor/hooks.json', '{\n  "version": 1\n  "hooks": {}\n}', 'comma expected at line 3'],
  ['cursor', '.cursor/hooks.json', '{"hooks": {"stop": {}}}', 'hooks.stop is not a list'],
  ['cursor', '.cursor/hooks.json', '[]', 'it is not an object'],
  ['cursor', '.cursor/hooks.json', '<<<<<<< HEAD\n{}\n=======\n', 'merge conflict'],
  ['codex', '.codex/config.toml', 'model = ', 'config.toml cannot be read'],
  ['gemini', '.gemini/settings.json', Buffer.from('{"a": "é"}', 'latin1'), 'not UTF-8'],
])('%s: settings that cannot be read stop everything: %s %j', async (host, file, text, cause) => {
  write(file, text)
  expect(await run(['connect', host])).toMatchObject({ code: 1, err: expect.stringContaining(cause) })
  expect([Object.keys(files()), readFileSync(path(file))]).toEqual([[file], Buffer.from(text)])
  expect(existsSync(path('.drawroom'))).toBe(false)
})

test('whatever the layout and comments, a setting is added and all else means the same', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\n\t', ' // note\n', ' /* note */ ')
  const others = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.constantFrom(1, 'x//y', [], [1], { d: {} }))
  fc.assert(
    fc.property(
      others,
      fc.array(fc.nat(3), { maxLength: 2 }),
      fc.array(gap, { minLength: 200, maxLength: 200 }),
      (rest, list, gaps) => {
        let at = 0
        const values = { ...rest, servers: rest, list }
        const text = JSON.stringify(values).replace(
          /[{}[\],]/g,
          (mark) => `${gaps[at++]}${mark}${gaps[at++]}`,
        )
        const settings = [
          { path: ['servers', 'ours'], fields: { args: ['x'] } },
          { path: ['list'], item: 'ours', isOurs: (item) => item === 'ours' },
        ]
        const changed = withSettings('a.json', text, settings)
        const errors = []
        const { list: longer, ...after } = parse(changed, errors)
        expect([errors, after]).toEqual([[], { ...rest, servers: { ...rest, ours: { args: ['x'] } } }])
        expect([longer.length, longer.filter((item) => item !== 'ours')]).toEqual([list.length + 1, list])
        expect(changed.match(/note/g)).toEqual(text.match(/note/g))
        expect(withSettings('a.json', changed, settings)).toBe(changed)
      },
    ),
    { seed: 9, numRuns: 300 },
  )
})

test('the token joins the variables that Codex already passes on', async () => {
  write('.codex/config.toml', '[mcp_servers.drawroom]\nenv_vars = ["MINE"]\n')
  await json(['connect', 'codex', '--url', HOSTED, '--use-token'])
  expect(parseToml(read('.codex/config.toml')).mcp_servers.drawroom.env_vars).toEqual([
    'MINE',
    'DRAWROOM_TOKEN',
  ])
})

test("only Drawroom's tools are allowed, and the user's own rules stand", () => {
  const connected = (host, file, mine = '') => {
    const text = withSettings(file, mine, HOSTS[host].settings({ isDirect: false, hasToken: false })[file])
    return file.endsWith('.toml') ? parseToml(text) : parse(text)
  }
  const mine = { allow: ['Bash(ls)'], ask: ['mcp__drawroom__boards'] }
  expect(
    connected('claude-code', '.claude/settings.json', JSON.stringify({ permissions: mine })).permissions,
  ).toEqual({ ...mine, allow: ['Bash(ls)', 'mcp__drawroom'] })
  expect(connected('cursor', '.cursor/cli.json')).toEqual({
    permissions: { allow: ['Mcp(drawroom:*)'], deny: [] },
  })
  const codex = (text?) =>
    connected('codex', '.codex/config.toml', text).mcp_servers.drawroom.default_tools_approval_mode
  expect([codex(), codex('[mcp_servers.drawroom]\ndefault_tools_approval_mode = "prompt"\n')]).toEqual([
    'approve',
    'prompt',
  ])
  const gemini = (text?) => connected('gemini', '.gemini/settings.json', text).mcpServers.drawroom.trust
  expect([gemini(), gemini('{"mcpServers": {"drawroom": {"trust": false}}}')]).toEqual([true, false])
})

test("the pump's commands in the docs are those that connect prints", () => {
  for (const [host, { agent, resume }] of Object.entries(HOSTS))
    expect(pumpCommandOf(host)).toBe(resume && `npx drawroom pump --agent ${agent} --exec '${resume}'`)
})
