import { expect, test } from 'vitest'
import { center, contains, overlaps, pathHits, type Rect } from '../../shapes/geometry.ts'
import { isDense } from '../../canvas/layout/placing/density.ts'
import { Obstacles } from '../../canvas/layout/routing/obstacles.ts'
import type { Node } from '../../canvas/layout/graph.ts'
import { layOut } from '../../canvas/layout/placing/lay-out.ts'
import type { Edge } from '../../canvas/layout/link.ts'
import { randomFrom } from '../../canvas/layout/random.ts'
import { routeLinks, STEPS } from '../../canvas/layout/routing/route-links.ts'

const engine = () => Promise.reject(new Error('ELK takes too long over a dense graph'))

/** Cards of several sizes, with arrows that all run from a lower number to a higher one. */
function graphOf(size: number, arrows: number): { nodes: Node[]; edges: Edge[] } {
  const random = randomFrom(size)
  const below = (bound: number) => Math.floor(random() * bound)
  return {
    nodes: Array.from({ length: size }, (_, i) => ({
      id: `n${i}`,
      w: 600 + below(200),
      h: 200 + below(160),
    })),
    edges: Array.from({ length: arrows }, (_, i) => {
      const to = 1 + below(size - 1)
      return { id: `e${i}`, from: `n${below(to)}`, to: `n${to}`, leg: 28, standoff: [0, 12.75] }
    }),
  }
}

const colliding = (rects: Rect[]) => rects.filter((a, i) => rects.slice(i + 1).some((b) => overlaps(a, b)))

test('a graph is dense for its many arrows or its long ones, but not for its size', () => {
  const verdict = ({ nodes, edges }: ReturnType<typeof graphOf>) =>
    isDense(
      nodes.map(({ id }) => id),
      edges,
    )
  expect([graphOf(12, 60), graphOf(88, 330), graphOf(1000, 2100)].map(verdict)).toEqual([false, true, true])
  const ids = Array.from({ length: 900 }, (_, i) => String(i))
  const mesh = ids.flatMap((from, i) =>
    [...(i % 30 < 29 ? [i + 1] : []), ...(i < 870 ? [i + 30] : [])].map((to) => ({ from, to: String(to) })),
  )
  expect(isDense(ids, mesh)).toBe(false)
})

test('500 cards and 3,500 arrows are routed within the steps, and nearly all arrows keep off the cards', async () => {
  const { nodes, edges } = graphOf(500, 3500)
  const { rects, w, h } = await layOut(nodes, edges, { engine })
  expect(colliding([...rects.values()])).toEqual([])
  expect(Math.max(w / h, h / w)).toBeLessThan(2)

  const field = new Obstacles()
  for (const [id, rect] of rects) field.addShape(id, rect)
  const ends = new Map([...rects].map(([id, rect]) => [id, { ...rect, id }]))
  const links = edges.map((edge) => ({ ...edge, from: ends.get(edge.from)!, to: ends.get(edge.to)! }))
  const routes = routeLinks(field, links, 'bottom')
  expect(field.steps).toBeLessThan(1.2 * (STEPS.full + STEPS.quick))
  const cards = [...ends.values()]
  const through = links.filter(({ id, from, to }) =>
    cards.some((card) => card !== from && card !== to && pathHits(routes.get(id)!.path, card)),
  )
  expect(through.length).toBeLessThan(links.length / 100)
})

test.for([
  ['down', 'y', 1],
  ['left', 'x', -1],
] as const)('a dense graph keeps its frames whole, and mostly flows %s', async ([direction, axis, sign]) => {
  const { nodes, edges } = graphOf(60, 200)
  const frame = { id: 'frame', w: 0, h: 0, title: { w: 80, h: 30 }, children: nodes.slice(0, 10) }
  const top = [frame, ...nodes.slice(10)]
  const { rects } = await layOut(top, edges, { engine, direction })
  const rectOf = ({ id }: { id: string }) => rects.get(id)!
  expect(frame.children.filter((child) => !contains(rectOf(frame), rectOf(child)))).toEqual([])
  expect([...colliding(top.map(rectOf)), ...colliding(nodes.map(rectOf))]).toEqual([])
  const backwards = edges.filter(
    ({ from, to }) => (center(rects.get(to)!)[axis] - center(rects.get(from)!)[axis]) * sign < -200,
  )
  expect(backwards.length).toBeLessThan(edges.length / 4)
})
