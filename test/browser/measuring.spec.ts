import { expect, open, test } from './support/fixtures.ts'

const LABELS = [
  'DB',
  'Payment Gateway',
  'db.internal:5432',
  'AVATAR Office waffle fjord',
  'Crème brûlée, naïve façade, Straße',
  'Two\nlines',
  'read-through write-behind cache (TTL 30 s)',
  'https://example.com/a/long/path?with=query&and=more',
  'When the queue is full, the worker waits, tries again three times, and then tells whoever is on call.',
]
const KINDS = [
  { type: 'rectangle' },
  { type: 'rectangle', w: 180, h: 40 },
  { type: 'note' },
  { type: 'text' },
  { type: 'text', w: 220 },
]

test('the server gives text the size that the browser does', async ({ person, board }) => {
  const shapes = ['draw', 'sans', 'serif', 'mono']
    .flatMap((font) => ['s', 'm', 'l', 'xl'].map((size) => ({ font, size })))
    .flatMap((style) => KINDS.flatMap((kind) => LABELS.map((text) => ({ ...style, ...kind, text }))))
    .map((shape, n) => ({ ...shape, id: `s${n}`, x: (n % 30) * 3000, y: Math.floor(n / 30) * 3000 }))
  // The tab opens on the first page, and so is spared showing them all.
  await board.draw({ shapes: [{ id: 'first' }] })
  await board.draw({ shapes, page: 'Samples' })
  const tab = await open(await person(), board)

  const heights = await tab.evaluate(async () => {
    const { editor } = window
    const samples = editor.getSortedChildIdsForParent(editor.getPages()[1]).map((id) => editor.getShape(id))
    const faces = new Set(samples.flatMap((shape) => editor.fonts.getShapeFontFaces(shape)))
    await Promise.all([...faces].map((face) => editor.fonts.ensureFontIsLoaded(face)))
    // A copy is measured here as it is made, where the original has the size that the server stored.
    return samples.map((shape) => {
      const props = 'growY' in shape.props ? { ...shape.props, growY: 0 } : shape.props
      editor.createShape({ type: shape.type, id: 'shape:copy', props })
      const { h } = editor.getShapeGeometry('shape:copy').bounds
      editor.deleteShape('shape:copy')
      return [shape.id.replace('shape:', ''), h]
    })
  })
  const inBrowser = Object.fromEntries(heights)
  const onServer = Object.fromEntries((await board.read()).shapes.map(({ id, h }) => [id, h]))
  const sizes = shapes.map((shape) => ({
    ...shape,
    server: onServer[shape.id],
    browser: inBrowser[shape.id],
  }))
  expect(sizes.filter(({ server, browser }) => !(Math.abs(server - browser) <= 1))).toEqual([])
})
