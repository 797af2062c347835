import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCompose } from '../../canvas/importers/compose.ts'
import { readDot } from '../../canvas/importers/dot/read.ts'
import { Omissions } from '../../canvas/importers/foreign-drawing.ts'
import { readKubernetes } from '../../canvas/importers/kubernetes.ts'
import { readSql } from '../../canvas/importers/sql/read.ts'
import { kind as diff } from '../../cards/diff/card.ts'
import { kind as html } from '../../cards/html/card.ts'
import { kind as markdown } from '../../cards/markdown/card.ts'
import { kind as panel } from '../../cards/panel/card.ts'
import { kind as table } from '../../cards/table/card.ts'
import { importsIn } from '../../cli/follow/imports/languages.ts'
import { phrasesOf } from '../../durable-objects/workspace/catalog/words.ts'
import { blockIn } from '../../protocol/flows.ts'
import { OPERATION_NAMES, OPERATIONS } from '../../protocol/operations.ts'
import { parseInput } from '../../protocol/parse.ts'
import { Problem } from '../../protocol/problem.ts'
import { linksIn, withLinksShown } from '../../protocol/wiki-links.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { newBoard } from '../support/board.ts'
import { DIFF, FORM } from '../support/cards.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { expectSound } from '../support/soundness.ts'

/** `FUZZ=25` runs that many times the cases. */
const runs = (n: number) => ({ seed: 29, numRuns: n * Number(process.env.FUZZ ?? 1) })

const MARKS = [
  '',
  '\n',
  '\r\n',
  '\0',
  '"',
  "'",
  '`',
  '\\',
  '[[',
  ']]',
  '{',
  '}',
  '(',
  ')',
  '/*',
  '#',
  '|',
  ',',
  '::',
  '@@',
  '-->',
  '\ud800',
  '__proto__',
  '9'.repeat(30),
]

/** A sample with some stretches replaced, dropped or doubled. */
const damaged = (sample: string) =>
  fc
    .array(fc.tuple(fc.nat(sample.length), fc.nat(12), fc.option(fc.constantFrom(...MARKS))), {
      minLength: 1,
      maxLength: 6,
    })
    .map((edits) =>
      edits.reduce(
        (text, [at, length, mark]) =>
          text.slice(0, at) + (mark ?? text.slice(at, at + length).repeat(2)) + text.slice(at + length),
        sample,
      ),
    )

/** A value with some of its parts replaced by others of any type. */
function altered(value: object) {
  const paths = (each, path = []) =>
    typeof each === 'object' && each
      ? Object.keys(each).flatMap((key) => [[...path, key], ...paths(each[key], [...path, key])])
      : []
  const odd = fc.oneof(
    fc.constantFrom(null, '', 'purple', '120', -1, 1e12, 0.5, true, [], {}, undefined, 'constructor'),
    fc.jsonValue({ maxDepth: 2 }),
  )
  return fc
    .array(fc.tuple(fc.constantFrom(...paths(value)), odd), { minLength: 1, maxLength: 3 })
    .map((edits) => {
      const copy = structuredClone(value)
      for (const [path, replacement] of edits) {
        const parent = path.slice(0, -1).reduce((each, key) => each?.[key], copy)
        if (typeof parent === 'object' && parent) parent[path.at(-1)] = structuredClone(replacement)
      }
      return copy
    })
}

/** Its result, or nothing if it refuses. Any other error fails the test. */
async function orRefused(work) {
  try {
    return await work()
  } catch (error) {
    if (error instanceof Problem) return undefined
    throw error
  }
}

const SETTING = { room: { w: 500, h: 500 }, theme: 'light', lines: 50 }

test.each([
  ['diff', diff, DIFF],
  ['panel', panel, JSON.stringify(FORM)],
  ['table', table, 'name;amount;day\n"A; b";1.234,5;2026-01-02\nC;-3;2026-02-03\n'],
  [
    'markdown',
    markdown,
    '---\na: 1\n---\n# T\n- [ ] a [[B#c|d]]\n\n| x | y |\n| - | - |\n| `1` | [2](https://a.invalid) |\n\n```js\nx\n```',
  ],
  ['html', html, '<title>T</title><style>a{}</style><p>Words &amp; more<script>1</script>'],
])('a damaged %s card is refused, or can be shown', (_, kind, sample) =>
  fc.assert(
    fc.asyncProperty(damaged(sample), async (text) => {
      const content = { text, options: {}, title: '' }
      const reading = await orRefused(() => kind.read(content))
      const blocks = reading ? await kind.blocks({ ...content, text: reading.text ?? text }, SETTING) : []
      expect(blocks).toBeInstanceOf(Array)
    }),
    runs(300),
  ),
)

test.each([
  [
    'a.ts',
    "import a from './a.js'\nexport * from './b'\n// import './c'\nconst d = require(`./d`), e = import('./e')",
  ],
  ['a.py', 'import a.b, c as d\nfrom ..e import (f,\n g)\n"""import h"""\n'],
  ['a.go', 'package a\nimport (\n\t"m/b"\n\tc `m/c`\n)\n/* import "m/d" */'],
  [
    'a.rs',
    'mod a;\nuse crate::{b::{self, c}, d as e};\nconst F: &str = r#"use super::g;"#;\nmod h { use super::i; }',
  ],
])('damaged source in %s still gives a list of imports', (path, sample) =>
  fc.assert(
    fc.property(
      damaged(sample),
      (text) => void expect(importsIn(path, text)).toEqual(importsIn(path, text).map(String)),
    ),
    runs(500),
  ),
)

test('links, flow blocks and queries are read from any text', () =>
  fc.assert(
    fc.property(damaged('If: see [[Board#Card|this]], `[[code]]` and [[C++ 認証]]'), (text) => {
      expect(withLinksShown(text).filter(({ isLink }) => isLink).length).toBeGreaterThanOrEqual(
        Math.min(1, linksIn(text).length),
      )
      expect(text).toContain(blockIn(text)?.text ?? '')
      expect(phrasesOf(text).join()).not.toMatch(/["\0]/)
    }),
    runs(1000),
  ))

test('what the repairs let through needs no repair again, and the input is left as it was', () =>
  fc.assert(
    fc.asyncProperty(altered(ARCHITECTURE.revise), async (input) => {
      const before = structuredClone(input)
      const mended = (await orRefused(() => parseInput(OPERATIONS.draw, input)))?.input ?? {}
      expect(parseInput(OPERATIONS.draw, mended)).toEqual({ input: mended, repairs: [] })
      expect(input).toEqual(before)
    }),
    runs(1000),
  ))

test("every operation's input is read or refused, whatever its fields hold", () => {
  const inputs = fc.constantFrom(...OPERATION_NAMES).chain((name) => {
    const fields = fc.constantFrom('__proto__', 'odd', ...Object.keys(OPERATIONS[name].input.shape))
    return fc.tuple(fc.constant(OPERATIONS[name]), fc.dictionary(fields, fc.jsonValue({ maxDepth: 3 })))
  })
  return fc.assert(
    fc.asyncProperty(inputs, async ([contract, input]) => {
      const read = await orRefused(() => parseInput(contract, input))
      expect(!read || contract.input.safeParse(read.input).success).toBe(true)
    }),
    runs(2000),
  )
})

const fixture = (name: string) => readFileSync(fromRoot(`test/fixtures/imports/${name}`), 'utf8')
const noIcon = () => undefined

test.each([
  ['shop.dot', readDot],
  ['shop.sql', readSql],
  ['compose.yaml', readCompose],
  ['cluster.yaml', readKubernetes],
])('a damaged %s is refused, or gives arrows between its own shapes', (name, read) =>
  fc.assert(
    fc.asyncProperty(damaged(fixture(name)), async (text) => {
      const { shapes = [], arrows = [] } = (await orRefused(() => read(text, new Omissions(), noIcon))) ?? {}
      expect(shapes.map(({ id }) => id)).toEqual(
        expect.arrayContaining(arrows.flatMap(({ from, to }) => [from, to])),
      )
    }),
    runs(150),
  ),
)

const DRAWN = {
  shapes: [
    { id: 'f', type: 'frame', text: 'F' },
    { id: 'a', text: 'A', in: 'f' },
    { id: 'b', type: 'note', text: 'B', x: 900, y: 0 },
  ],
  arrows: [{ from: 'a', to: 'b', text: 'to' }],
}

test('a damaged drawing or diagram is imported or refused, and leaves a sound board', async () => {
  const file = JSON.parse(String(await (await newBoard(DRAWN)).export('tldr')))
  const files = fc.oneof(
    altered(file.records).map((records) => ['a.tldr', JSON.stringify({ ...file, records })]),
    ...['shop.excalidraw', 'shop.canvas'].map((name) =>
      altered(JSON.parse(fixture(name))).map((value) => [name, JSON.stringify(value)]),
    ),
    ...['shop.drawio', 'shop.dot', 'shop.sql'].map((name) =>
      damaged(fixture(name)).map((text) => [name.replace('.sql', '.sql&kind=diagram'), text]),
    ),
    damaged('flowchart LR\n subgraph s [S]\n a["<b>A</b>"] -- to --> b{B}\n end\n b -.-> c((C))').map(
      (text) => ['a.mmd', text],
    ),
  )
  const board = await newBoard()
  for (const [name, body] of await fc.sample(files, runs(80))) {
    const response = await board.request('POST', `/import?name=${name}`, body)
    expect(response.status, `${await response.text()} for ${body}`).toBeLessThan(500)
  }
  await expectSound(board)
})

const graphs = fc.integer({ min: 2, max: 9 }).chain((nodes) =>
  fc.record({
    shapes: fc.tuple(
      ...Array.from({ length: nodes }, (_, i) =>
        fc.record({
          id: fc.constant(`n${i}`),
          text: fc.constantFrom('A', 'Two words', 'ユーザー認証', 'A far longer label than most'),
          in: fc.constantFrom(undefined, 'f', 'g'),
        }),
      ),
    ),
    arrows: fc.array(
      fc.tuple(fc.nat(nodes - 1), fc.nat(nodes - 1)).map(([a, b]) => ({ from: `n${a}`, to: `n${b}` })),
      { maxLength: nodes + 2 },
    ),
  }),
)

test('any graph is laid out with no box on another or outside its frame, and outlasts an export and an import', async () => {
  for (const { shapes, arrows } of await fc.sample(graphs, runs(8))) {
    const board = await newBoard({
      shapes: [{ id: 'f', type: 'frame' }, { id: 'g', type: 'frame' }, ...shapes],
      arrows,
    })
    const placed = await board.shapes()
    const meet = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
    const holds = (a, b) => a.x <= b.x && a.y <= b.y && a.x + a.w >= b.x + b.w && a.y + a.h >= b.y + b.h
    const faults = Object.values(placed).flatMap((a) =>
      Object.values(placed).flatMap((b) =>
        a === b || a.in === b.id || (b.in === a.id ? holds(a, b) : !meet(a, b)) ? [] : `${a.id} ${b.id}`,
      ),
    )
    expect(faults).toEqual([])

    const copy = await newBoard()
    await copy.request('POST', '/import?name=a.tldr', await board.export('tldr'))
    expect([await copy.shapes(), await copy.arrows()]).toEqual([placed, await board.arrows()])
  }
})
