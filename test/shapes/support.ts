import { run } from '../layout/drawn.ts'

/** An arrow's line on the page, as the server's editor gives it. */
export const lineOf = (board, id: string) =>
  run(
    board,
    `const arrow = editor.getShape(${JSON.stringify(id)})
    return editor.getShapePageTransform(arrow).applyToPoints(editor.getShapeGeometry(arrow).vertices).map(({ x, y }) => ({ x, y }))`,
  )

/** Each text of a board's SVG, with its place in its shape. */
export async function textsIn(board, query = {}) {
  const texts = String(await board.export('svg', query)).matchAll(
    /<text x="(.*?)" y="(.*?)".*?font-size="(.*?)".*?>(.*?)<\/text>/g,
  )
  return Array.from(texts, ([, x, y, size, text]) => ({
    text,
    x: Number(x),
    y: Number(y),
    size: Number(size),
  }))
}
