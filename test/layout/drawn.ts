import { json } from '../support/http.ts'

const READ = `
  const pointsOf = (shape, points) => editor.getShapePageTransform(shape).applyToPoints(points).map(({ x, y }) => ({ x, y }))
  return editor.getCurrentPageShapes().filter((shape) => shape.type === 'arrow').map((arrow) => {
    const { start, end } = getArrowBindings(arrow)
    const { vertices } = editor.getShapeGeometry(arrow)
    return { id: shortId(arrow), kind: arrow.props.kind, isBound: !!start && !!end, path: pointsOf(arrow, vertices) }
  })`

export const run = async (board, code: string) =>
  (await json(board.request('POST', '/exec', { code }))).result

/** Every arrow of a board's first page, with the line that tldraw itself gives it. */
export const arrowsAsDrawn = (board) => run(board, READ)

/** A graph like those that people draw: mostly a tree, with a few arrows back, some frames and perhaps a hub. */
export function randomGraph(seed: number, size: number) {
  let state = seed * 7919 + 13
  const pick = (n: number) => (state = (state * 48_271) % 2_147_483_647) % n
  const oneOf = (items) => items[pick(items.length)]
  const frames = pick(4)
  const hasHub = pick(4) === 0
  const label = () => oneOf(['', '', 'yes', 'HTTPS', 'reads from', 'on failure, after 3 retries'])
  const shapes = [
    ...Array.from({ length: frames }, (_, i) => ({ id: `f${i}`, type: 'frame', text: `Layer number ${i}` })),
    ...Array.from({ length: size }, (_, i) => ({
      id: `n${i}`,
      text: oneOf(['API', 'Auth Service', 'Is the user signed in?', 'kube-controller-manager']),
      type: oneOf(['rectangle', 'rectangle', 'rectangle', 'diamond', 'ellipse']),
      ...(frames > 0 && { in: `f${Math.floor((i * frames) / size)}` }),
    })),
  ]
  const arrows = Array.from({ length: size - 1 }, (_, n) => n + 1).flatMap((i) => [
    { from: `n${hasHub && pick(2) ? 0 : i - 1 - pick(Math.min(i, 4))}`, to: `n${i}`, text: label() },
    ...(pick(4) === 0 ? [{ from: `n${i}`, to: `n${i - pick(Math.min(i + 1, 6))}`, text: label() }] : []),
  ])
  return { shapes, arrows }
}

/** Without the count of crossings and the size of type, which follow from the graph. */
export const faultsIn = (lints: string[]) => lints.filter((lint) => !/^(crossing: \d|small:)/.test(lint))
