import { expect, test } from 'vitest'
import { edgeLabel, extentOf, placeEdgeLabels } from '../../client/graph/labels.ts'
import { layOut } from '../../client/graph/layout.ts'

const ROOM = { width: 1200, height: 600 }
const measure = (text: string) => 9 * text.length

function graphOf(title: string) {
  const nodes = Array.from({ length: 60 }, (_, i) => {
    const board = `b${i < 40 ? i >> 2 : i}`
    const isCard = i < 40 && i % 4 > 0
    return {
      id: isCard ? `${board}#c${i}` : board,
      board,
      title,
      ...(isCard && { shape: `c${i}`, label: title }),
    }
  })
  const edges = nodes
    .slice(1, 40)
    .flatMap(({ id }) => ['depends on', 'evidence'].map((kind) => ({ from: id, to: 'b0', kind })))
  return { nodes, edges }
}

function overlapsIn({ nodes, edges }, spots) {
  const labels = placeEdgeLabels(nodes, edges, spots, measure)
  const boxes = [
    ...nodes.map((node) => ({ ...spots.get(node.id), ...extentOf(node, measure) })),
    ...edges.map((edge) => ({ ...labels.get(edge), w: measure(edgeLabel(edge)), above: 12, below: 4 })),
  ]
  return boxes.filter((a, i) =>
    boxes
      .slice(0, i)
      .some(
        (b) =>
          Math.abs(a.x - b.x) < (a.w + b.w) / 2 &&
          a.y - a.above < b.y + b.below &&
          b.y - b.above < a.y + a.below,
      ),
  )
}

test('no label overlaps another or a node, even after renames, and an update with none moves nothing', () => {
  const [short, long] = [graphOf('Payments'), graphOf('Payments and their refund policy')]
  const first = layOut(short, new Map(), ROOM, measure)
  expect(overlapsIn(short, first)).toEqual([])
  expect(layOut(short, first, ROOM, measure)).toEqual(first)
  for (const earlier of [first, new Map()])
    expect(overlapsIn(long, layOut(long, earlier, ROOM, measure))).toEqual([])
})
