import { chromium } from '@playwright/test'
import type { Mermaid } from 'mermaid'
import { randomFrom } from '../canvas/layout/random.ts'
import type { Client } from '../protocol/client.ts'
import { sum } from '../protocol/lists.ts'
import type { DrawInput } from '../protocol/operations/draw.ts'
import { fromRoot } from '../scripts/paths.ts'
import { center, pathsCross, type Point } from '../shapes/geometry.ts'
import { ensureChromium } from '../test/browser/support/chromium.ts'
import { boardOf } from './draws.ts'
import { interleaved, ratioOf, shown, spreadOf } from './samples.ts'

/** First drafts against Mermaid's, and diagrams that have grown against the same drawn whole. */

type Pair = [from: number, to: number]

const GRAPHS = 6
const LABELS = ['calls', 'reads', 'returns result', 'publishes event', 'checks token']

/** A tree with more arrows. In a dense one, half of those go back along an arrow that is there. */
function graphOf(seed: number, nodes: number, arrows: number): Pair[] {
  const random = randomFrom(seed + 1)
  const below = (bound: number): number => Math.floor(random() * bound)
  const pairs = Array.from({ length: nodes - 1 }, (_, i): Pair => [i - below(Math.min(i + 1, 5)), i + 1])
  while (pairs.length < arrows) {
    const from = below(nodes)
    const pair =
      arrows > 2 * nodes && below(2)
        ? (pairs[below(pairs.length)]!.toReversed() as Pair)
        : ([from, Math.min(nodes - 1, from + 1 + below(7))] as Pair)
    if (pair[0] !== pair[1] && !pairs.some((other) => String(other) === String(pair))) pairs.push(pair)
  }
  return pairs
}

const mermaidOf = (pairs: Pair[]): string =>
  `flowchart TD\n${pairs.map(([a, b], i) => `n${a}[Service ${a}] -->|${LABELS[i % LABELS.length]}| n${b}[Service ${b}]`).join('\n')}`

const crossingsOf = (paths: Point[][]): number =>
  sum(paths.map((path, i) => paths.slice(0, i).filter((other) => pathsCross(path, other)).length))

async function crossingsOn(call: Client, board: string): Promise<number> {
  const code = `return editor.getCurrentPageShapes().filter((shape) => shape.type === 'arrow').map((arrow) =>
    editor.getShapePageTransform(arrow).applyToPoints(editor.getShapeGeometry(arrow).vertices).map(({ x, y }) => ({ x, y })))`
  return crossingsOf((await call('exec', { board, code })).result as Point[][])
}

/** These two run in the tab. */
async function render(text: string): Promise<void> {
  document.body.innerHTML = (
    await (window as unknown as { mermaid: Mermaid }).mermaid.render(`d${Date.now()}`, text)
  ).svg
}
const pathsInTab = (): Point[][] =>
  [...document.querySelectorAll<SVGPathElement>('path.flowchart-link')].map((path) => {
    const steps = Math.ceil(path.getTotalLength() / 12)
    return Array.from({ length: steps + 1 }, (_, i) =>
      path.getPointAtLength((path.getTotalLength() * i) / steps),
    ).map(({ x, y }) => ({ x, y }))
  })

export async function firstDrafts(call: Client): Promise<void> {
  const browser = await chromium.launch({ executablePath: ensureChromium() })
  try {
    const tab = await browser.newPage()
    await tab.addScriptTag({ path: fromRoot('node_modules/mermaid/dist/mermaid.min.js') })
    console.log(
      "\nFirst drafts against Mermaid's in a warm tab. The aims are 2× its time and 0.4× its crossings at most.",
    )
    for (const [nodes, arrows] of [
      [24, 32],
      [12, 34],
    ] as const) {
      const textOf = (round: number): string => mermaidOf(graphOf(round % GRAPHS, nodes, arrows))
      const cases = {
        ours: (round: number) => boardOf(call, [{ mermaid: textOf(round) }]),
        theirs: (round: number) => tab.evaluate(render, textOf(round)),
      }
      const samples = await interleaved(cases, GRAPHS, 3)
      let [ours, theirs] = [0, 0]
      for (let round = 0; round < GRAPHS; round++) {
        ours += await crossingsOn(call, await cases.ours(round))
        await cases.theirs(round)
        theirs += crossingsOf(await tab.evaluate(pathsInTab))
      }
      const time = `${shown(spreadOf(samples.get('ours')!), ' ms')}, ${shown(ratioOf(samples.get('ours')!, samples.get('theirs')!), '×')}`
      console.log(`${nodes} nodes, ${arrows} arrows: ${time}; ${ours} crossings to ${theirs}`)
    }
  } finally {
    await browser.close()
  }
}

/** The call that adds some nodes to those that are drawn, with the arrows that then have both their ends. */
const callFor = (pairs: Pair[], drawn: number[], added: number[]): DrawInput => ({
  shapes: added.map((n) => ({ id: `n${n}`, text: `Service ${n}` })),
  arrows: pairs
    .filter(
      (ends) =>
        ends.every((n) => drawn.includes(n) || added.includes(n)) && ends.some((n) => added.includes(n)),
    )
    .map(([from, to]) => ({ from: `n${from}`, to: `n${to}` })),
})

export async function revisions(call: Client): Promise<void> {
  const nodes = [...Array(30).keys()]
  const [first, later] = [nodes.filter((n) => n % 3 !== 1), nodes.filter((n) => n % 3 === 1)]
  const middlesOn = async (board: string): Promise<Point[]> => {
    const { shapes } = await call('shapes', { board })
    return first.map((n) => center(shapes.find(({ id }) => id === `n${n}`)!))
  }
  const [revising, plain, kept]: [number[], number[], number[]] = [[], [], []]
  let [whole, grown] = [0, 0]
  for (let seed = 0; seed < GRAPHS; seed++) {
    const pairs = graphOf(seed, nodes.length, 38)
    whole += await crossingsOn(call, await boardOf(call, [callFor(pairs, [], nodes)]))
    const board = await boardOf(call, [
      callFor(pairs, [], first),
      { shapes: [{ id: 'lone', text: 'Lone', x: -5000, y: 0 }] },
    ])
    const before = await middlesOn(board)
    const samples = await interleaved(
      {
        revising: (round) =>
          call('draw', { board, ...callFor(pairs, [...first, ...later.slice(0, round)], [later[round]!]) }),
        plain: (round) => call('draw', { board, shapes: [{ id: 'lone', text: `Lone ${round}` }] }),
      },
      later.length,
      0,
    )
    revising.push(...samples.get('revising')!)
    plain.push(...samples.get('plain')!)
    grown += await crossingsOn(call, board)
    const after = await middlesOn(board)
    const sideOf = (at: Point[], i: number, j: number, axis: 'x' | 'y'): number =>
      Math.trunc((at[i]![axis] - at[j]![axis]) / 20)
    const stays = first.flatMap((_, i) =>
      first
        .slice(0, i)
        .map((_other, j) =>
          (['x', 'y'] as const).every((axis) => sideOf(before, i, j, axis) * sideOf(after, i, j, axis) >= 0),
        ),
    )
    kept.push((100 * stays.filter(Boolean).length) / stays.length)
  }
  console.log(
    '\nDiagrams grown from 20 nodes to 30, one a call. The aims are 10× a one-shape draw, and 90% of pairs on the same side.',
  )
  console.log(`a revision: ${shown(spreadOf(revising), ' ms')}, ${shown(ratioOf(revising, plain), '×')}`)
  console.log(`crossings: ${grown}, to ${whole} when drawn whole; pairs kept: ${shown(spreadOf(kept), '%')}`)
}
