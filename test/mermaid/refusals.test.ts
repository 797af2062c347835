import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { newBoard } from '../support/board.ts'

const BROKEN = 'flowchart LR\na --> b\nb --> c[Pay (card)]\nc --> d'

async function refused(mermaid: string) {
  const board = await newBoard()
  const problem = await board.refuses({ mermaid, shapes: [{ id: 'beside' }] })
  expect(await board.clock()).toBe(0)
  return problem
}

test.each([
  ['alone', BROKEN, 3],
  ['after comments and blank lines', `\n%% One\n\n%% Two\n${BROKEN}`, 7],
  ['with comments within', BROKEN.replace('\n', '\n  %% One\n\n\n'), 6],
  ['after front matter', `---\ntitle: Shop\n---\n${BROKEN}`, 6],
  ['after a directive', `%%{init: {\n"theme": "dark"}}%%\n${BROKEN}`, 5],
  ['in a fence', `\`\`\`mermaid\n${BROKEN}\n\`\`\``, 4],
  ['with CRLF', BROKEN.replaceAll('\n', '\r\n'), 3],
  ['after a decision and blank lines', 'flowchart LR\na --> b{b}\n\n\nb --> c[Pay (card)]\nc --> d', 5],
  ['of a sequence', 'sequenceDiagram\n\na->>b: hi\n\na-b Pay (card)\na->>b: bye', 5],
  ['of a class diagram', 'classDiagram\n\nA <|-- B\n\nA <|-- Pay (card)\nB --> C', 5],
  ['of an ER diagram', 'erDiagram\n\nA ||--o{ B : has\n\nA ||--o{ Pay (card)\nB ||--o{ C : has', 5],
])('a syntax error %s gives its line', async (_, mermaid, line) => {
  const { status, code, detail } = await refused(mermaid)
  expect([status, code]).toEqual([400, 'bad_mermaid'])
  expect(detail).toMatch(new RegExp(`on line ${line}: ".*Pay \\(card\\)`))
})

test.each([
  ['pie\n"a": many', 'on line 2'],
  ['railroad-beta\na = terminal("x"\n', 'on line 2'],
  ['gitGraph\ncommit\ncheckout nowhere', 'not yet created'],
  ['---\ntitle: a: b\n---\npie\n"a": 1', 'its front matter cannot be read'],

  [
    '%%{init: {"themeVariables": {"treeView": {"labelColor": "url\\u0028/a)"}}}}%%\ntreeView-beta\n"a"',
    'loads no images',
  ],
  ['%% Note\nflowchat LR\na --> b', 'line 2, "flowchat LR", names no kind'],
  ['%% Only a comment', 'it is empty'],
  ['flowchart LR', 'nothing in it'],
  ['flowchart LR\na --> b\nlinkStyle 5 stroke:red', 'a link that is not there'],
  ['flowchart LR\nsubgraph a\na --> b\nend', 'a node of the same id'],
  ['gantt\nA :a, after b, 1d\nB :b, after a, 1d', 'has no dates'],
])('%j is refused with the reason', async (mermaid, reason) => {
  expect(await refused(mermaid)).toMatchObject({
    code: 'bad_mermaid',
    detail: expect.stringContaining(reason),
  })
})

const range = (length: number) => Array.from({ length }, (_, i) => `n${i}`)
const deep = range(LIMITS.nesting + 2)

test.each([
  ['length', `flowchart LR\n${'%% comment\n'.repeat(LIMITS.mermaidLength / 10)}a`, LIMITS.mermaidLength],
  ['arrows', `flowchart LR\n${range(64).join(' & ')} --> ${range(64).join(' & ')}`, LIMITS.batchShapes],
  ['nodes', `flowchart LR\n${range(LIMITS.batchShapes + 1).join('\n')}`, LIMITS.batchShapes],
  ['connected nodes', `flowchart LR\n${range(LIMITS.layoutShapes + 1).join(' --> ')}`, LIMITS.layoutShapes],
  [
    'nesting',
    `flowchart LR\n${deep.map((id) => `subgraph ${id}\n`).join('')}a${'\nend'.repeat(deep.length)}`,
    LIMITS.nesting,
  ],
])('a diagram past the limit on %s is told the limit', async (_, mermaid, limit) => {
  expect((await refused(mermaid)).detail).toContain(String(limit))
})

test.each([
  ['a -->', 'leads to no node'],
  ['a -.->|yes| ', 'leads to no node'],
  ['a --> b[Pay (card)]', 'needs double quotes'],
])('the hint for %s fits its fault', async (line, hint) => {
  expect((await refused(`flowchart LR\n${line}`)).detail).toContain(hint)
})
