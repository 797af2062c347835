import { readdirSync, readFileSync } from 'node:fs'
import { CARD_TYPES } from '../../protocol/cards.ts'
import { FILLS, FONTS, HEADS, SHAPE_TYPES } from '../../protocol/vocabulary.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { grown } from '../../shapes/geometry.ts'
import { SAMPLES } from '../support/cards.ts'
import { SCRIPTS } from '../support/scripts.ts'
import { differenceOf } from './support/compare.ts'
import { expect, open, test } from './support/fixtures.ts'

const VIEW = { width: 2300, height: 2080 }
const GAP = 16

/** The pixels by which the two pictures of a shape may differ. A wrong letter or a wrong tick is several times as many. */
const MOST_DIFFERENT = 20
const KNOWN_DIFFERENCES = {
  // A tab puts a halo round a label, which hides the lines under it.
  'x-box': 100,
  'check-box': 100,
  // The Download button is left out.
  file: 400,
  // Chromium's underline is thicker under bold letters.
  webpage: 150,
  // A tab sets these in a font of the system's.
  chart: 1000,
  mermaid: 1000,
}

/** A group draws nothing, the server says that it cannot draw an HTML, app or model card, and the other two are added below. */
const TYPES = SHAPE_TYPES.filter(
  (type) => !['group', 'image', 'webpage', 'html', 'app', 'model'].includes(type),
)
const STROKE = { text: undefined, points: [0, 1, 2].map((i) => ({ x: 50 * i, y: 70 * (i % 2) })) }
const FIELDS = {
  icon: { icon: 'postgres' },
  entity: { rows: ['id PK'] },
  legend: { rows: ['Queue'] },
  path: { d: 'M0 0 C40 90 80 90 120 0 Z' },
  note: { w: 200, h: 200 },
  line: STROKE,
  pen: STROKE,
}
const RADIO = { type: 'Radio', props: { name: 'size', label: 'Size', options: ['S', 'M', 'L'], value: 'L' } }
const ARTICLE = { text: 'Some **words**', options: { url: 'https://example.invalid/a', heading: 'News' } }
const HEBREW = '1. חלב\n2. לחם\n\n- [x] ביצים\n\n> שלום!\n\n|שם|n|\n|-|-|\n|אבי|1|'

const SHAPES = [
  ...TYPES.map((type) =>
    CARD_TYPES.includes(type)
      ? { id: type, type, ...SAMPLES[type][0], w: 320, h: 340 }
      : { id: type, type, text: 'Ag', w: 130, h: 100, ...FIELDS[type] },
  ),
  { id: 'radio', type: 'panel', spec: RADIO, w: 160, h: 200 },
  { id: 'hebrew-card', type: 'markdown', title: 'קניות!', text: HEBREW, w: 260, h: 340 },
  { id: 'alerts', type: 'markdown', text: '> [!WARNING]\n> Hot\n\n> [!tip]\n>\n> Blow', w: 200, h: 240 },
  ...FILLS.map((fill) => ({ id: `fill-${fill}`, fill, color: 'black', text: 'Ag', w: 130, h: 100 })),
  ...FONTS.map((font) => ({ id: `font-${font}`, font, rich: 'Ag **Ag** *Ag*', w: 200, h: 100 })),
  ...['start', 'end'].map((align) => ({ id: `hebrew-${align}`, text: 'שלום', align, w: 160, h: 100 })),
  ...readdirSync(fromRoot('test/fixtures/images')).map((name) => ({
    id: name,
    src: `data:image/${name.split('.')[1]};base64,${readFileSync(fromRoot('test/fixtures/images', name), 'base64')}`,
    w: 64,
    h: /[5-8]/.test(name) ? 96 : 43,
  })),
  ...Object.entries(SCRIPTS).map(([id, text]) => ({
    id,
    type: 'text',
    text,
    w: text.length > 12 ? 380 : 190,
    h: 36,
  })),
]

/** In rows, from the tallest down, under the arrows. */
function placed(shapes) {
  let [x, y, below] = [GAP, 80, 0]
  return shapes
    .toSorted((a, b) => b.h - a.h)
    .map((shape) => {
      if (x + shape.w + GAP > VIEW.width) [x, y] = [GAP, below]
      below = Math.max(below, y + shape.h + (shape.type === 'text' ? GAP : 3 * GAP))
      return { ...shape, x: (x += shape.w + GAP) - shape.w - GAP, y }
    })
}

const POSTS = [...HEADS, 'last'].map((_, i) => ({ id: `post-${i}`, x: GAP + 130 * i, y: GAP, w: 16, h: 40 }))
const ARROWS = HEADS.map((head, i) => ({ id: `head-${head}`, head, from: `post-${i}`, to: `post-${i + 1}` }))

test('the server draws every shape, card, script and theme as Chromium does', async ({
  person,
  board,
  agent,
}) => {
  const [{ x, y, w, h }, ...shapes] = placed([{ w: 320, h: 340 }, ...SHAPES])
  await board.draw({ shapes: [...POSTS, ...shapes], arrows: ARROWS })
  // `draw` would fetch it.
  const page = { id: 'webpage', type: 'webpage', x, y, props: { w, h, ...ARTICLE } }
  await agent('exec', { board: board.id, code: `editor.createShape(${JSON.stringify(page)})` })
  const areas = [...(await board.read()).shapes, ...ARROWS.map(({ id }, i) => ({ ...POSTS[i], id, w: 130 }))]
  expect(Math.max(...areas.map(({ y, h }) => y + h))).toBeLessThan(VIEW.height - GAP)
  const view = `0,0,${VIEW.width},${VIEW.height}`
  const pictureIn = async (theme) =>
    (await agent('export', { board: board.id, theme, view, scale: 1, captures: false })).bytes()
  const [tab, light, dark] = await Promise.all([
    person({ viewport: VIEW }).then((page) => open(page, board)),
    pictureIn('light'),
    pictureIn('dark'),
  ])
  await tab.addStyleTag({ content: '.tlui-layout, .tl-canvas__in-front { display: none }' })

  for (const [colorScheme, picture] of Object.entries({ light, dark })) {
    await tab.emulateMedia({ colorScheme })
    const different = async () => {
      await tab.evaluate(async () => {
        window.editor.setCamera({ x: 0, y: 0, z: 1 })
        await document.fonts.ready
      })
      const differenceIn = differenceOf(picture, await tab.screenshot())
      return areas
        .map((area) => ({ id: area.id, pixels: differenceIn(grown(area, 2)) }))
        .filter(({ id, pixels }) => pixels > (KNOWN_DIFFERENCES[id] ?? MOST_DIFFERENT))
    }
    // Cards and fonts load as the tab finds that it needs them.
    await expect.poll(different, { message: colorScheme, timeout: 60_000 }).toEqual([])
  }
})
