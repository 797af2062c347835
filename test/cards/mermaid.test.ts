import { rgb } from 'd3-color'
import { DomUtils, parseDocument } from 'htmlparser2'
import { expect, test } from 'vitest'
import { contrastOf } from '../../cards/contrast.ts'
import { paletteOf } from '../../cards/palette.ts'
import { importInto, refusalOf } from '../import/support.ts'
import { type Board, newBoard } from '../support/board.ts'
import { MAGENTA, pictureOf } from '../support/images.ts'
import { DIAGRAMS } from './diagrams.ts'

const FALLBACK = 'A browser draws this diagram'
const PIE = 'pie\n"Tea": 3\n"Milk": 1'
const FLOW = 'flowchart LR\na --> b'
const MERMAID = { kind: 'mermaid' }
const fenced = (text: string) => `\`\`\`mermaid\n${text}\n\`\`\`\n`

async function svgOf(board: Board, query = {}) {
  const document = parseDocument(String(await board.export('svg', query)), { xmlMode: true })
  const elements = DomUtils.findAll(() => true, document.children)
  const texts = elements.filter(({ name }) => name === 'text')
  return { elements, texts, words: texts.map((text) => DomUtils.textContent(text)).join('\n') }
}

const typesOn = async (board: Board) =>
  Object.fromEntries(Object.values(await board.shapes()).map(({ id, type }) => [id, type]))

test('the server draws every kind, with no tab open', async () => {
  const { info, ...kinds } = DIAGRAMS
  const shapes = Object.entries(kinds).map(([id, [text]]) => ({ id, type: 'mermaid', text }))
  const { words } = await svgOf(await newBoard({ shapes }))
  expect(words).not.toContain(FALLBACK)
  expect(Object.values(kinds).filter(([, shows]) => !words.includes(shows))).toEqual([])
  expect((await svgOf(await newBoard({ mermaid: info![0] }))).words).toContain(FALLBACK)
})

test("a style sheet's colours reach the PNG, and a slice has its share of them", async () => {
  const magenta = async (tea: number) => {
    const config = '%%{init: {"themeVariables": {"pie1": "#ff00ff", "pieOpacity": "1"}}}%%'
    const board = await newBoard({ mermaid: `${config}\npie\n"Tea": ${tea}\n"Milk": ${100 - tea}` })
    return pictureOf(await board.export('png', { scale: 0.5 })).count(MAGENTA)
  }
  expect((await magenta(90)) / (await magenta(60))).toBeCloseTo(1.5, 1)
})

test('words are light in a dark picture, unless the diagram brings light paper', async () => {
  const board = await newBoard(
    { mermaid: PIE },
    { mermaid: DIAGRAMS.treeView![0] },
    { mermaid: DIAGRAMS.block![0] },
  )
  const brightness = async (theme: string) => {
    const { texts } = await svgOf(board, { theme })
    return ['Tea', 'wheel.ts', 'Cellar'].map((word) => {
      const { parent } = texts.find((text) => DomUtils.textContent(text) === word)!
      return Number(/\d+/.exec(DomUtils.getAttributeValue(parent as never, 'fill')!)) > 128 ? 'light' : 'dark'
    })
  }
  expect(await brightness('light')).toEqual(['dark', 'dark', 'dark'])
  expect(await brightness('dark')).toEqual(['light', 'dark', 'dark'])
})

test("a dark pie has bright slices, and a dark kanban's headings stand out from its columns", async () => {
  const board = await newBoard(
    { mermaid: PIE },
    { shapes: [{ id: 'k', type: 'mermaid', text: DIAGRAMS.kanban[0] }] },
  )
  const svg = String(await board.export('svg', { theme: 'dark' }))
  const picture = pictureOf(await board.export('png', { theme: 'dark', scale: 1 }))
  const { r, g, b } = rgb(paletteOf('dark').blue)
  expect(picture.count([r, g, b])).toBeGreaterThan(5000)
  const fillsBefore = (word: string) => [
    ...svg.slice(0, svg.indexOf(`>${word}<`)).matchAll(/<(rect|g) [^>]*fill="([^"]+)"/g),
  ]
  for (const heading of ['To do', 'Done']) {
    const [column, words] = ['rect', 'g'].map(
      (name) => fillsBefore(heading).findLast(([, tag]) => tag === name)[2],
    )
    expect(contrastOf(column, words), heading).toBeGreaterThan(4.5)
  }
})

test("a git graph's config may name its main branch", async () => {
  const graph =
    '%%{init: {"gitGraph": {"mainBranchName": "trunk"}}}%%\ngitGraph\ncommit\nbranch fix\ncommit\ncheckout trunk'
  const board = await newBoard({ mermaid: graph })
  expect(String(await board.export('svg'))).toContain('>trunk<')
  await expect(board.draw({ mermaid: `${graph}\ncheckout gone` })).rejects.toThrow('branch gone')
})

test('markup stays text, and nothing in a picture runs, links or loads', async () => {
  const markup = '<script>go()</script> & <img src=/a>'
  const board = await newBoard(
    { mermaid: `%%{init: {"themeCSS": "* { display: none }"}}%%\npie\n"${markup} #9829;": 1` },
    {
      shapes: [
        {
          id: 'lanes',
          type: 'mermaid',
          text: 'swimlane-beta\nsubgraph Lane\na[Linked]\nend\nclick a "/elsewhere"',
        },
      ],
    },
    { mermaid: 'block-beta\na["Painted"]\nstyle a fill:url(/paint),mask-image:url(/mask)' },
    { mermaid: DIAGRAMS.journey![0] },
    { mermaid: DIAGRAMS.C4![0] },
  )
  const { elements, words } = await svgOf(board)
  for (const shown of [markup, '♥', 'Linked', 'Painted']) expect(words).toContain(shown)
  expect(words).not.toContain(FALLBACK)
  // The one sheet is the picture's own, for its fonts.
  const active = elements.filter(({ name }) => /^(script|a|image|img|use|foreignObject|style)$/i.test(name))
  expect(active.map((element) => DomUtils.textContent(element).slice(0, 10))).toEqual(['@font-face'])
  const attributes = elements.flatMap(({ attribs }) => Object.entries(attribs))
  expect(
    attributes.filter(([name, value]) => /^(on|style|class)|href/.test(name) || /url\([^#]/.test(value)),
  ).toEqual([])
})

test.each([
  ['lines', `gitGraph\n${'commit\n'.repeat(301)}`],
  ['elements', 'packet-beta\n0-90000: "Long"'],
  ['arrows', 'swimlane-beta\nsubgraph Lane\na & b & c & d & e --> f & g & h & i & j\nend'],
])('a diagram with too many %s is pictured as its text', async (_, mermaid) => {
  const board = await newBoard({ shapes: [{ id: 'card', type: 'mermaid', text: mermaid }] })
  expect((await svgOf(board)).words).toContain(FALLBACK)
})

test('drawing cards disturbs no layout that runs beside it', async () => {
  const flow = {
    diagram: 'd',
    mermaid: `flowchart LR\n${Array.from({ length: 25 }, (_, i) => `n${i}`).join(' --> ')}`,
  }
  const alone = await (await newBoard(flow)).shapes()
  const card = (kind: string) =>
    newBoard({
      shapes: [{ id: kind, type: 'mermaid', text: `%%{init: {"wrap": true}}%%\n${DIAGRAMS[kind]![0]}` }],
    })
  const [first, beside, last] = await Promise.all([card('architecture'), newBoard(flow), card('swimlane')])
  expect(await beside.shapes()).toEqual(alone)
  for (const board of [first, last]) expect((await svgOf(board)).words).not.toContain(FALLBACK)
})

test('a card has the size of its diagram, unless it is given one', async () => {
  const board = await newBoard(
    { diagram: 'wide', mermaid: DIAGRAMS.packet![0] },
    { diagram: 'tall', mermaid: DIAGRAMS.requirementDiagram![0] },
    { shapes: [{ id: 'given', type: 'mermaid', text: PIE, w: 300, h: 200 }] },
  )
  const { wide, tall, given } = await board.shapes()
  expect(wide!.w).toBeGreaterThan(3 * wide!.h)
  expect(tall!.h).toBeGreaterThan(tall!.w)
  expect(given).toMatchObject({ w: 300, h: 200 })
})

test.each([
  ['pie', '"a": 1', '"b" 2'],
  ['gitGraph', 'commit', 'commit to it'],
  ['journey', 'section One', ': 3: Ann'],
  ['timeline', 'section One', ':'],
  ['sankey-beta', 'a,b,1', 'b,c,1,2'],
  ['kanban', '  todo[To do]', '    a[b]]'],
  ['xychart-beta', 'bar [1, 2]', 'line [1, two]'],
  ['C4Context', 'Person(a, "A")', 'Persn(b, "B")'],
])('a fault in a %s has its line, after front matter, comments and blank lines', async (kind, good, bad) => {
  const lines = ['---', 'title: T', '---', '', '%% One', kind, '', '%% Two', '', good, '', bad, '', good]
  const board = await newBoard()
  expect(await board.refuses({ mermaid: lines.join('\n') })).toMatchObject({
    code: 'bad_mermaid',
    detail: expect.stringContaining(`on line ${lines.indexOf(bad) + 1}:`),
  })
  await board.draw({ mermaid: lines.slice(0, lines.indexOf(bad)).join('\n') })
  expect((await svgOf(board)).words).not.toContain(FALLBACK)
})

test('the same name revises a card where it is', async () => {
  const board = await newBoard({ diagram: 'd', mermaid: PIE }, { shapes: [{ id: 'd', x: 900, y: 700 }] })
  await board.draw({ diagram: 'd', mermaid: PIE.replace('Milk', 'Lemon') })
  expect(Object.values(await board.shapes())).toMatchObject([{ id: 'd', type: 'mermaid', x: 900, y: 700 }])
  const { words } = await svgOf(board)
  expect([words.includes('Lemon'), words.includes('Milk')]).toEqual([true, false])
})

test.each([FLOW, 'sequenceDiagram\na->>b: hi'])(
  'a card and %j replace each other under one name',
  async (mermaid) => {
    const native = await typesOn(await newBoard({ diagram: 'd', mermaid }))
    const board = await newBoard({ diagram: 'd', mermaid: PIE }, { diagram: 'd', mermaid })
    expect(await typesOn(board)).toEqual(native)
    await board.draw({ diagram: 'd', mermaid: PIE })
    expect([await typesOn(board), await board.arrows()]).toEqual([{ d: 'mermaid' }, {}])
  },
)

const markdownOf = (...diagrams: string[]) => `# Notes\n\n${diagrams.map(fenced).join('\nWords.\n\n')}`

test('a Markdown file of mixed kinds draws them all', async () => {
  const board = await newBoard()
  await importInto(board, 'notes.md', markdownOf(PIE, FLOW, DIAGRAMS.gitGraph![0]), MERMAID)
  const types = Object.values(await typesOn(board))
  expect([types.length, types.filter((type) => type === 'mermaid').length]).toEqual([4, 2])
  const { words } = await svgOf(board)
  expect(words).not.toContain(FALLBACK)
  for (const shown of ['75%', 'v1.0']) expect(words).toContain(shown)
})

test.each([
  ['card', [FLOW, PIE, `${PIE}\n\noops`]],
  ['flowchart', [PIE, `${FLOW}\nb --> c[oops (x)]`]],
])("a fault in a file's %s has the file's line", async (_, diagrams) => {
  const file = markdownOf(...diagrams)
  const line = file.split('\n').findIndex((text) => text.includes('oops')) + 1
  expect((await refusalOf('notes.md', file, MERMAID)).detail).toContain(`on line ${line}:`)
})
