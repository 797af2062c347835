import { z } from 'zod'
import { singleLine } from '../actor.ts'
import { CARD_OPTIONS } from '../cards.ts'
import { contract } from '../contract.ts'
import { isWithinDepth } from '../json-schema.ts'
import { LIMITS } from '../limits.ts'
import { LINK_FORMS, parseLink } from '../links.ts'
import { mendDraw } from '../repair/draw.ts'
import * as words from '../vocabulary.ts'

/** Long enough to name an arrow by its default id, `from>to#2`. */
export const shapeRef = singleLine(2 * LIMITS.idLength + 8)

const text = z.string().max(LIMITS.textLength)
const cardText = z.string().max(LIMITS.cardLength)
const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate)
const extent = z.number().min(1).max(LIMITS.size)
const gap = z.number().min(0).max(LIMITS.size)
const point = z.strictObject({ x: coordinate, y: coordinate })
const rich = text.optional().describe('text, as inline Markdown')
const row = z.union([z.string().trim().max(LIMITS.titleLength), z.int()]).optional()
const endText = z.string().trim().max(LIMITS.endText).optional()
const link = z
  .string()
  .trim()
  .refine((given) => given === '' || parseLink(given), `must be ${LINK_FORMS}`)
  .optional()
  .describe('URL, [[Board]] or path#symbol')
const batch = <Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodArray<Item>> =>
  z.array(item).max(LIMITS.batchShapes).optional()

const style = {
  color: z.enum(words.COLORS).optional(),
  dash: z.enum(words.DASHES).optional(),
  size: z.enum(words.SIZES).optional(),
  font: z.enum(words.FONTS).optional(),
}

const shape = z.strictObject({
  id: shapeRef.describe('A short word'),
  type: z.enum(words.SHAPE_TYPES).optional(),
  text: cardText.optional().describe("A label, or a card's content"),
  rich,
  sub: text.optional().describe('A smaller second line'),
  icon: z.string().trim().max(LIMITS.titleLength).optional().describe('Any name: postgres, aws/s3, lock'),
  link,
  rows: z
    .array(z.string().max(LIMITS.rowLength))
    .max(LIMITS.rows)
    .optional()
    .describe('entity: "id uuid PK"; legend: "dashed Async"'),
  d: z.string().min(1).max(LIMITS.pathLength).optional().describe('path: SVG path data'),
  in: z.string().trim().max(LIMITS.idLength).optional().describe('A frame or group id; "" for none'),
  place: z.strictObject({ side: z.enum(words.PLACE_SIDES), of: shapeRef, gap: gap.optional() }).optional(),
  layout: z
    .enum([...words.LAYOUTS, 'free'])
    .optional()
    .describe('A frame, phone or browser arranges its children in order'),
  columns: z
    .union([
      z.int().min(1).max(LIMITS.columns),
      z.array(z.string().max(LIMITS.rowLength)).min(1).max(LIMITS.columns),
    ])
    .optional()
    .describe('grid: how many, or their headings'),
  gap: gap.optional(),
  at: z.int().min(0).max(LIMITS.pageShapes).optional().describe('Index in its layout'),
  span: z.int().min(1).max(LIMITS.columns).optional(),
  grow: z.boolean().optional(),
  x: coordinate.optional(),
  y: coordinate.optional(),
  w: extent.optional(),
  h: extent.optional(),
  rotation: z.number().min(-360).max(360).optional().describe('Degrees'),
  ...style,
  fill: z.enum(words.FILLS).optional(),
  align: z.enum(words.ALIGNS).optional(),
  points: z.array(point).min(2).max(LIMITS.points).optional().describe('line, pen'),
  src: z.string().min(1).optional().describe('image, webpage, file: a URL or data URL'),
  title: text.optional().describe("A card's"),
  append: cardText.optional().describe("Add to a card's text"),
  edit: z
    .strictObject({ old: cardText.min(1), new: cardText })
    .optional()
    .describe('Replace a part of a card'),
  spec: z
    .looseObject({})
    .refine((spec) => isWithinDepth(spec, LIMITS.specDepth), `nests ${LIMITS.specDepth} deep at most`)
    .optional()
    .describe('chart: Vega-Lite; panel: see help cards'),
  ...CARD_OPTIONS,
})

const arrow = z.strictObject({
  id: shapeRef.optional().describe('Default from>to'),
  from: shapeRef.optional(),
  to: shapeRef.optional(),
  text: text.optional(),
  rich,
  ...style,
  kind: z.enum(words.ARROW_KINDS).optional(),
  head: z.enum(words.HEADS).optional(),
  tail: z.enum(words.HEADS).optional(),
  headText: endText,
  tailText: endText,
  fromAt: row.describe("An entity's row, or a card's line"),
  toAt: row.describe('As fromAt'),
  link,
  via: z.array(point).max(LIMITS.bends).optional().describe('Bend points; [] leaves them to the layout'),
})

/** What `to` may be for each `op` of `arrange`. */
export const ARRANGE_TARGETS = {
  align: ['left', 'center', 'right', 'top', 'middle', 'bottom'],
  distribute: ['horizontal', 'vertical'],
  stack: ['horizontal', 'vertical'],
  pack: [],
  order: ['front', 'back'],
  tidy: [],
} as const

const arrangement = z.strictObject({
  op: z.enum(Object.keys(ARRANGE_TARGETS) as [keyof typeof ARRANGE_TARGETS]),
  ids: batch(shapeRef).describe('tidy: default the whole page'),
  to: z.enum([...new Set(Object.values(ARRANGE_TARGETS).flat())]).optional(),
  gap: gap.optional(),
})

const input = z.strictObject({
  shapes: batch(shape),
  arrows: batch(arrow),
  remove: batch(shapeRef),
  mermaid: z.string().min(1).max(LIMITS.mermaidLength).optional().describe('Drawn as native shapes'),
  diagram: singleLine(LIMITS.nameLength)
    .optional()
    .describe("Prefixes the mermaid's ids; the same again revises it"),
  arrange: z.array(arrangement).max(100).optional(),
  direction: z.enum(words.DIRECTIONS).optional().describe("The layout's flow"),
  page: singleLine(LIMITS.titleLength).optional().describe('A name or id; made if missing'),
  expect: z.int().min(0).optional().describe('A clock: fail if a touched shape changed since'),
  create: z.boolean().optional().describe('Make the board if missing'),
})

const ids = z.array(z.string())

const output = z.object({
  board: z.string(),
  url: z.string(),
  clock: z.number(),
  diagrams: ids.optional().describe('The names of the Mermaid diagrams drawn'),
  created: ids,
  updated: ids,
  removed: ids,
  moved: ids.describe('Shapes that the call did not name, moved to make room'),
  repairs: z.array(z.string()).describe('Where the result differs from what was asked'),
  notes: z.array(z.string()).describe("Side effects, such as a change to someone else's shape"),
  lints: z.array(z.string()).describe('What a person would want tidied'),
})

export type DrawInput = z.infer<typeof input>
export type ShapeInput = z.infer<typeof shape>
export type ArrowInput = z.infer<typeof arrow>
export type Arrangement = z.infer<typeof arrangement>

export const drawContracts = {
  draw: contract({
    description:
      'Create, update and remove shapes and arrows atomically. A known id is updated in the fields ' +
      'given. Omit x, y, w, h: shapes fit their text and are laid out by their ' +
      'arrows, and frames fit their contents. Coordinates are page pixels of the ' +
      'top-left corner, y down.',
    route: 'POST /api/boards/{board}/draw',
    runsOn: 'worker',
    serial: true,
    role: 'editor',
    input,
    output,
    mend: mendDraw,
    example: {
      shapes: [
        { id: 'web', text: 'Web' },
        { id: 'api', text: 'API' },
      ],
      arrows: [{ from: 'web', to: 'api' }],
    },
  }),
}
