import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { newBoard } from '../support/board.ts'
import { importInto, refusalOf } from './support.ts'

const FLOW = '---\ntitle: Café\n---\nflowchart LR\n  subgraph s [Shop]\n  a[Crème] --> b[認証]\n  end\n'
const fenced = (text: string) => `\`\`\`mermaid\n${text}\n\`\`\`\n`
const MERMAID = { kind: 'mermaid' }

const SAVED = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'trailing spaces': (text) => text.replaceAll('\n', ' \t\n'),
  'a UTF-8 mark': (text) => `\ufeff${text}`,
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
}

async function listingOf(name, content, query?) {
  const board = await newBoard()
  await importInto(board, name, content, query)
  return board.listing()
}

test.each([
  ['a.mmd', async () => FLOW, {}],
  ['a.md', async () => `# Title\n\n${fenced(FLOW)}`, MERMAID],
  [
    'a.tldr',
    async () =>
      JSON.stringify(JSON.parse(String(await (await newBoard({ mermaid: FLOW })).export('tldr'))), null, 2),
    {},
  ],
])('%s gives the same however it was saved', async (name, textOf, query) => {
  const text = await textOf()
  const clean = await listingOf(name, text, query)
  expect(clean.shapes.map((shape) => shape.text).toSorted()).toEqual(['Café', 'Crème', 'Shop', '認証'])
  for (const [form, save] of Object.entries(SAVED))
    expect(await listingOf(name, save(text), query), form).toEqual(clean)
})

test('bytes that do not decode are refused, with how to save them again', async () => {
  const { status, detail } = await refusalOf('a.mmd', Buffer.from('flowchart LR\na[Crème]', 'latin1'))
  expect([status, detail]).toEqual([400, '"a.mmd" is not UTF-8 text. Save it again with the encoding UTF-8.'])
})

test('each fence of a Markdown file is a diagram, in a list or a quotation too', async () => {
  const board = await newBoard()
  const text = [
    fenced('graph LR\na --> b'),
    '- Item\n\n  ~~~mermaid\n  sequenceDiagram\n  a->>b: hi\n  ~~~\n',
    '> ```mermaid\n> graph TD\n> c\n> ```\n',
    `\`\`\`\`md\n${fenced('graph TD\nexample')}\`\`\`\``,
  ].join('\n')
  expect(await importInto(board, 'docs/Read me.md', text, MERMAID)).toMatchObject({
    diagrams: ['Read-me', 'Read-me2', 'Read-me3'],
    lints: [],
  })
})

test('a file is added again, unless it names the diagram to revise', async () => {
  const board = await newBoard()
  await importInto(board, 'shop.mmd', FLOW)
  const { clock, diagrams } = await importInto(board, 'shop.mmd', FLOW)
  expect(diagrams).toEqual(['shop2'])
  expect(await importInto(board, 'shop.mmd', FLOW, { diagram: 'shop' })).toMatchObject({ clock, created: [] })
})

test("a syntax error in a later fence gives the file's line, and no diagram is drawn", async () => {
  const text = [
    'Write ```` ```mermaid ```` to start one:\n',
    `\`\`\`\`md\n${fenced('graph TD\nexample')}\`\`\`\`\n`,
    fenced('graph LR\na --> b'),
    fenced('graph LR\na --> b(('),
  ].join('\n')
  const line = text.split('\n').indexOf('a --> b((') + 1
  expect((await refusalOf('a.md', text, MERMAID)).detail).toContain(`on line ${line}: "a --> b(("`)
})

test.each([
  ['a.md', '# Only prose', MERMAID, 'has no ```mermaid fence'],
  ['a.mmd', '', {}, 'is empty'],
  [
    'a.md',
    fenced('graph LR\na').repeat(LIMITS.fileDiagrams + 1),
    MERMAID,
    `the limit is ${LIMITS.fileDiagrams}`,
  ],
])('refusal %#: %s', async (name, text, query, reason) => {
  expect((await refusalOf(name, text, query)).detail).toContain(reason)
})
