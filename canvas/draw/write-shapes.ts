import { isShapeId, type TLParentId, type TLShape, type TLShapeId, type TLShapePartial } from 'tldraw'
import { idsOf, largestGroups } from '../../protocol/lists.ts'
import { colorIn } from '../../shapes/colors.ts'
import { metaWith } from '../../shapes/details.ts'
import { FORM_STYLES, formOf } from '../../shapes/geo/forms.ts'
import { parsePath } from '../../shapes/geo/path-data.ts'
import { type Point, union } from '../../shapes/geometry.ts'
import { FRAME_COLORS } from '../outline/default-styles.ts'
import { buildShape, withLink, type BuiltShape } from './build-shape.ts'
import type { Images, Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'
import { kindOf, metaOf } from './shape-props.ts'

/** Shapes within this much of each other's width are given the same. */
const EVEN_WIDTH = 112
/** Up to this width, shapes half as wide are widened to match too. */
const WIDE = 380
const BOXES = new Set(['rectangle', 'cylinder', 'queue', 'document', 'folder', 'package', 'browser'])

/** Makes and updates the planned shapes. Those with no position are left floating. */
export function writeShapes(job: Job, plans: ShapePlan[], images: Images): void {
  const { canvas } = job
  const colors = inheritedColors(job, plans)
  const built = new Map(
    plans.map((plan) => [plan, withLink(plan, buildShape(job, plan, colors.get(plan.id), images))]),
  )
  markChosenColors(job, built, colors)
  evenWidths(job, built)

  canvas.put([...built.values()].flatMap(({ asset }) => asset ?? []))

  const fresh = plans.filter(({ existing }) => !existing)
  const known = plans.filter(({ existing }) => existing)
  createShapes(job, fresh, built)
  canvas.records.open(idsOf(known))
  // The props are complete and sized, so they are written directly. That also lets a shape change its type.
  canvas.put(known.map((plan) => updated(job, plan, built.get(plan)!)))
  const rehomed = known.filter(({ existing, parent }) => parent !== existing!.parent)
  for (const [parent, members] of Map.groupBy(rehomed, (plan) => plan.parent)) {
    canvas.reparent(idsOf(members), parent)
  }

  for (const plan of plans) {
    job.named.add(plan.id)
    if (plan.input.w ?? plan.input.h) job.sized.set(plan.id, plan.input)
    if (plan.beside ?? plan.input.x ?? plan.input.y) job.placedBeside.add(plan.id)
    if (plan.input.extras?.flow) job.flows.set(plan.id, plan.input.extras.flow)
    if (canvas.outline.get(plan.id)) transform(job, plan)
  }
  const positions = plans.flatMap((plan): [TLShapeId, Point][] => {
    const position = canvas.outline.get(plan.id) && positionOf(job, plan)
    if (!position && !plan.existing) job.floating.add(plan.id)
    return position ? [[plan.id, position]] : []
  })
  for (const [id] of positions) job.pinned.add(id)
  canvas.moveTo(positions)
}

/** The position that the call gives a shape. `points` are page coordinates, unless x, y or `place` is given too. So is `d`, unless its path has a text. */
function positionOf(job: Job, { input, existing, id }: ShapePlan): Point | undefined {
  const outline = input.points
    ? union(input.points)
    : input.d && !(input.text ?? existing?.text)
      ? parsePath(input.d)!.bounds
      : undefined
  const drawn = input.place ? undefined : outline
  if (!drawn && input.x === undefined && input.y === undefined) return undefined
  const now = drawn ?? (existing && job.canvas.entry(id))
  const x = input.x ?? now?.x
  const y = input.y ?? now?.y
  return x === undefined || y === undefined ? undefined : { x, y }
}

function createShapes(job: Job, plans: ShapePlan[], built: Map<ShapePlan, BuiltShape>): void {
  if (plans.length === 0) return
  const { canvas } = job
  const siblings = Map.groupBy(plans, ({ parent }) => parent)
  const partials = [...siblings].flatMap(([parentId, children]) => {
    const indexes = canvas.indexesOnTop(parentId, children.length)
    return children.map((plan, i) => {
      const { type, props, details = {} } = built.get(plan)!
      // A top-level shape is created at its position. A child is moved there afterwards.
      const { x = 0, y = 0 } = isShapeId(parentId) ? {} : plan.input
      return {
        id: plan.id,
        type,
        props,
        parentId,
        index: indexes[i],
        x,
        y,
        meta: metaWith({ meta: metaOf(plan.input.extras) }, details),
      } as TLShapePartial
    })
  })
  canvas.records.load(siblings.keys())
  canvas.edit([], (editor) => editor.createShapes(partials))
}

function updated(
  { canvas }: Job,
  { id, input }: ShapePlan,
  { type, props, details = {} }: BuiltShape,
): TLShape {
  const shape = canvas.shape(id)
  const next = {
    ...shape,
    meta: { ...metaWith(shape, details), ...metaOf(input.extras) },
    type,
    props: type === shape.type ? { ...shape.props, ...props } : props,
  } as TLShape
  // A note and a text size themselves.
  const util = canvas.editor.getShapeUtil(next)
  if (
    next.type === 'geo' &&
    shape.type === 'geo' &&
    formOf(next) === 'icon' &&
    formOf(shape) === 'icon' &&
    !input.w
  )
    // The icon stays where it is while its caption widens.
    return { ...next, x: next.x - (next.props.w - shape.props.w) / 2 }
  if (type === 'geo') return next
  return (type === shape.type ? util.onBeforeUpdate?.(shape, next) : util.onBeforeCreate?.(next)) ?? next
}

/** Applies `rotation`, and scales a line or pen stroke to `w` and `h`. */
function transform({ canvas }: Job, { id, input, type }: ShapePlan): void {
  if (input.rotation !== undefined) {
    const turn = (input.rotation * Math.PI) / 180 - canvas.editor.getShapePageTransform(id).rotation()
    if (Math.abs(Math.sin(turn / 2)) > 1e-6) canvas.edit([id], (editor) => editor.rotateShapesBy([id], turn))
  }
  if ((type === 'line' || type === 'pen') && (input.w ?? input.h)) {
    const { x, y, w, h } = canvas.entry(id)
    const factor = (wanted = 0, now: number): number =>
      wanted && now && Math.abs(wanted - now) >= 1 ? wanted / now : 1
    const scale = { x: factor(input.w, w), y: factor(input.h, h) }
    if (scale.x !== 1 || scale.y !== 1)
      canvas.edit([id], (editor) => editor.resizeShape(id, scale, { scaleOrigin: { x, y } }))
  }
}

/** The colours of new frames and of the new boxes in frames. */
function inheritedColors(job: Job, plans: ShapePlan[]): Map<TLParentId, string> {
  const { outline } = job.canvas
  const colors = new Map<TLParentId, string>()
  // Frames avoid the colours that the call uses explicitly, since those carry a meaning.
  const given = new Set<string | undefined>(plans.map(({ input }) => input.color))
  const unused = FRAME_COLORS.filter((color) => !given.has(color))
  const palette = unused.length > 0 ? unused : FRAME_COLORS
  let turn: number | undefined
  for (const { id, type, parent, existing, input } of plans) {
    const around = colors.get(parent) ?? (outline.get(parent)?.style.color as string | undefined)
    let color: string | undefined = input.color
    if (!existing && type === 'frame') {
      turn ??= outline.all().filter((entry) => entry.type === 'frame' && entry.page === job.page).length
      color ??= palette[turn++ % palette.length]
    }
    if (!existing && (type === 'group' || (kindOf(type) === 'geo' && !FORM_STYLES[type]?.color)))
      color ??= around
    if (!existing && type === 'note') color ??= colorIn(around, type)
    // Redrawing a Mermaid diagram resets any colour that its text does not give.
    if (input.extras?.diagram && kindOf(type) === 'geo') color ??= around ?? 'black'
    if (color) colors.set(id, color)
  }
  return colors
}

/** A shape follows its frame's colour while it has that colour. One that was given the same colour is marked, so that it does not. */
function markChosenColors(
  { canvas: { outline } }: Job,
  built: Map<ShapePlan, BuiltShape>,
  colors: Map<TLParentId, string>,
): void {
  for (const [{ input, parent, existing }, shape] of built) {
    if ((shape.type !== 'geo' && shape.type !== 'note') || !(input.color ?? input.extras?.diagram)) continue
    const around = [parent, existing?.parent ?? parent].flatMap((id) => {
      const container = outline.get(id)
      const frame =
        container && [container, ...outline.ancestorsOf(container)].find(({ type }) => type === 'frame')
      return colorIn(colors.get(id) ?? (frame?.style.color as string | undefined), shape.type)
    })
    shape.details = { ...shape.details, keepsColor: around.includes(input.color!) }
  }
}

/** Rectangles that are laid out together look tidier at one width, as does one that joins them later. */
function evenWidths(job: Job, built: Map<ShapePlan, BuiltShape>): void {
  const isFree = ({ existing, type, input }: ShapePlan): boolean =>
    !existing && BOXES.has(type) && !!input.text && input.w === undefined && input.x === undefined
  const free = [...built]
    .filter(([plan]) => isFree(plan))
    .map(([plan, { props, atWidth }]) => ({ plan, atWidth, props: props as { w: number } }))

  let even = Infinity
  let peers = 0
  for (const [i, { props, atWidth }] of free.toSorted((a, b) => b.props.w - a.props.w).entries()) {
    // A few narrow boxes are widened further, to match a majority of wide ones.
    const least = peers > free.length - i ? even / 3.2 : even / 2
    if (props.w < (even <= WIDE ? least : even - EVEN_WIDTH)) [even, peers] = [props.w, 0]
    peers++
    Object.assign(props, atWidth!(even))
  }
  if (free.length > 8) return
  for (const { plan, props } of free) {
    const fits = job.canvas.outline
      .childrenOf(plan.parent)
      .filter(({ type, w }) => type === 'rectangle' && w >= props.w && w - props.w <= EVEN_WIDTH)
    const [commonest] = largestGroups(fits, ({ w }) => w)
    if (commonest && commonest[1].length > 1) props.w = commonest[0]
  }
}
