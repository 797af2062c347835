import { isPageId, type TLParentId, type TLShapeId } from 'tldraw'
import { isCardType } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { hasRows } from '../../shapes/geo/forms.ts'
import { parseLegendRow } from '../../shapes/geo/legend-content.ts'
import { parsePath } from '../../shapes/geo/path-data.ts'
import { runsOf } from '../../shapes/words.tsx'
import type { ShapeSpec } from '../mermaid/diagram.ts'
import { type Entry, isContainer } from '../outline/entry.ts'
import { isHandle, recordIdOf } from '../../protocol/shape-names.ts'
import type { Job } from './job.ts'
import { iconFor, withLabel } from './labels.ts'
import { kindOf, uselessFields } from './shape-props.ts'

/** One shape of the call, with its references resolved. */
export interface ShapePlan {
  /** The path of this shape in the input, for error messages. */
  field: string
  input: ShapeSpec
  id: TLShapeId
  type: string
  existing?: Entry
  parent: TLParentId
  /** The shape that `place` refers to. */
  beside?: TLShapeId
}

/** Checks every shape of a call against the board and the others. Parents come before their children. */
export function planShapes(job: Job, inputs: ShapeSpec[]): ShapePlan[] {
  const { outline } = job.canvas
  const plans = new Map<TLShapeId, ShapePlan>()
  for (const [i, input] of inputs.entries()) {
    const id = outline.named(input.id)?.id ?? recordIdOf(input.id)
    const twin = plans.get(id)
    if (twin)
      job.repairs.push(`shapes[${i}]: ${input.id} is also ${twin.field} → merged, the later fields winning`)
    plans.set(id, planShape(job, { ...twin?.input, ...input }, id, `shapes[${i}]`))
  }

  const find = (name: string, field: string): { id: TLShapeId; type: string; parent: TLParentId } =>
    plans.get(outline.named(name)?.id ?? recordIdOf(name)) ?? outline.require(name, field, idsOf(inputs))
  for (const plan of plans.values()) {
    const { in: container, place } = plan.input
    if (container === '') plan.parent = plan.existing?.page ?? job.page
    if (container) {
      const parent = find(container, `${plan.field}.in`)
      if (!isContainer(parent)) {
        const detail = `${quote(container)} is a ${parent.type}; only a frame or a group holds shapes.`
        throw new Problem('bad_input', detail, `${plan.field}.in`)
      }
      plan.parent = parent.id
    }
    if (place) plan.beside = find(place.of, `${plan.field}.place.of`).id
  }

  const parentOf = (id: TLParentId): TLParentId | undefined =>
    (plans.get(id as TLShapeId) ?? outline.get(id))?.parent
  const typeOf = (id: TLParentId): string | undefined => (plans.get(id as TLShapeId) ?? outline.get(id))?.type
  const isClosed = (id: TLParentId): boolean => typeOf(id) === 'group' || !!outline.get(id)?.style.locked
  // A shape placed beside another joins the same frame, unless it has its own `in`.
  for (const plan of plans.values()) {
    if (!plan.beside || plan.input.in !== undefined) continue
    let leader = plans.get(plan.beside)
    for (let hops = 0; leader?.beside && leader.input.in === undefined && hops < plans.size; hops++) {
      if (!plans.has(leader.beside)) break
      leader = plans.get(leader.beside)
    }
    const anchor =
      leader?.beside && leader.input.in === undefined ? leader.beside : (leader?.id ?? plan.beside)
    let parent = parentOf(anchor)!
    for (let up = 0; isClosed(parent) && up < LIMITS.nesting; up++) parent = parentOf(parent)!
    if (!plan.existing || typeOf(plan.parent) !== 'group') plan.parent = parent
  }

  const depths = new Map([...plans.values()].map((plan) => [plan, depthOf(plan, parentOf)]))
  const members = Map.groupBy(plans.values(), ({ parent }) => parent)
  const pageOf = (id: TLParentId): TLParentId => (parentOf(id) ? pageOf(parentOf(id)!) : id)
  for (const plan of plans.values()) {
    const { type, existing, id, field, input } = plan
    if (type === 'group' && !existing && (members.get(id)?.length ?? 0) < 2) throw tooFewMembers(plan)
    if (existing && pageOf(id) !== existing.page) {
      const detail = `that is on another page than ${quote(input.id)}. To draw it afresh there, also list it in "remove".`
      throw new Problem('bad_input', detail, `${field}.${input.in ? 'in' : 'place.of'}`)
    }
  }
  return [...plans.values()].toSorted((a, b) => depths.get(a)! - depths.get(b)!)
}

const tooFewMembers = ({ input, field }: ShapePlan): Problem =>
  new Problem('bad_input', `a group needs two or more shapes with "in": ${quote(input.id)}.`, field)

/** Refuses a call that removes a shape that it also draws or uses as a `place` anchor. */
export function refuseIfRemoved({ canvas: { outline } }: Job, plans: ShapePlan[]): void {
  for (const plan of plans) {
    const { id, type, parent, beside, input, field } = plan
    if (!outline.get(id)) {
      if (type === 'group' && (outline.get(parent) || isPageId(parent))) throw tooFewMembers(plan)
      const detail = 'it is in a frame or group that this call removes. Give it another "in".'
      throw new Problem('bad_input', detail, field)
    }
    if (beside) outline.require(input.place!.of, `${field}.place.of`)
  }
}

function depthOf(plan: ShapePlan, parentOf: (id: TLParentId) => TLParentId | undefined): number {
  const ancestors = new Set<TLParentId>()
  // Stop at a cycle that this shape is not in. The check of a shape that is in it reports it.
  for (let at = plan.parent; parentOf(at) && !ancestors.has(at); at = parentOf(at)!) {
    if (at === plan.id)
      throw new Problem('bad_input', `${quote(plan.input.id)} would be inside itself.`, `${plan.field}.in`)
    if (ancestors.add(at).size > LIMITS.nesting) {
      throw new Problem(
        'too_large',
        `frames and groups nest ${LIMITS.nesting} deep at most.`,
        `${plan.field}.in`,
      )
    }
  }
  return ancestors.size
}

const impliedType = ({ points, src, rows, d }: ShapeSpec): string =>
  points ? 'line' : src ? 'image' : rows ? 'entity' : d ? 'path' : 'rectangle'

/** The field without which a new shape of each type cannot be drawn. */
const NEEDED: Partial<Record<string, keyof ShapeSpec>> = {
  image: 'src',
  line: 'points',
  pen: 'points',
  path: 'd',
}

/** Tabs are given as rows, or as a text such as `All | Open`. One between `**` is open. */
function withTabs(input: ShapeSpec): ShapeSpec {
  const rows = input.rows ?? input.text?.split(/\s*[|\n]\s*/)
  if (!rows || (!input.rows && rows.length === 1)) return input
  const runs = rows.map((row) => (/^\*\*.+\*\*$/s.test(row) ? runsOf(row.slice(2, -2), 'bold') : runsOf(row)))
  return { ...input, text: '', rows, extras: { ...input.extras, richText: undefined, rows: runs } }
}

/** A legend's rows may be given as the lines of its text. */
function withLegendRows(input: ShapeSpec): ShapeSpec {
  const lines = input.text?.split('\n') ?? []
  if (input.rows || lines.length < 2) return input
  const { color, dash } = parseLegendRow(runsOf(lines[0]!))
  const hasTitle = !color && !dash && !/[:=]\s/.test(lines[0]!)
  return { ...input, text: hasTitle ? lines.shift() : undefined, rows: lines, extras: undefined }
}

function planShape(job: Job, given: ShapeSpec, id: TLShapeId, field: string): ShapePlan {
  const existing = job.canvas.outline.get(id)
  const type = given.type ?? existing?.type ?? impliedType(given)
  if (!existing) checkNewId(given.id, `${field}.id`, LIMITS.idLength)
  if (existing?.type === 'arrow') {
    throw new Problem('bad_input', `${quote(given.id)} is an arrow; change it in "arrows".`, `${field}.id`)
  }
  if (
    existing &&
    existing.type !== type &&
    (isContainer(existing) || isContainer({ type })) &&
    existing.type !== given.extras?.device
  ) {
    const detail = `a ${existing.type} cannot become a ${type}. To replace it, also list ${quote(given.id)} in "remove".`
    throw new Problem('bad_input', detail, `${field}.type`)
  }

  let input = { ...given }
  if (input.title !== undefined && (input.text ?? input.rich) === undefined) {
    job.repairs.push(`${field}.text: "title" → "text"`)
    Object.assign(input, { text: input.title, title: undefined })
  }
  if (!isCardType(type)) input = type === 'tabs' ? input : withLabel(job, input, field)
  if (type === 'legend') input = withLegendRows(input)
  if (type === 'tabs') input = withTabs(input)
  if (input.text && input.text.length > LIMITS.textLength) {
    const detail = `the limit is ${LIMITS.textLength} characters. A card, such as type "markdown", holds more.`
    throw new Problem('too_large', detail, `${field}.text`)
  }
  if (input.append !== undefined || input.edit)
    throw new Problem(
      'bad_input',
      `only a card is changed in part. Give this ${type} its whole "${hasRows(type) ? 'rows' : 'text'}".`,
      `${field}.${input.edit ? 'edit' : 'append'}`,
    )
  for (const useless of uselessFields(input, type)) {
    job.repairs.push(`${field}.${useless}: a ${type} has none → left out`)
    delete input[useless as keyof ShapeSpec]
  }
  const icon = input.icon ?? (type === 'icon' && !existing ? input.text?.split('\n')[0] : undefined)
  if (icon !== undefined) input.icon = iconFor(job, icon, `${field}.icon`)
  // A row that names no sample keeps its first word.
  const hasSample = (row: string): boolean =>
    iconFor(job, parseLegendRow(runsOf(row)).icon ?? '', `${field}.rows`) !== undefined
  if (type === 'legend') input.rows &&= input.rows.map((row) => (hasSample(row) ? row : `none: ${row}`))
  if (input.d !== undefined && !parsePath(input.d))
    throw new Problem(
      'bad_input',
      'not SVG path data that draws something, such as "M0 0 Q50 -40 100 0".',
      `${field}.d`,
    )
  if (input.place && (input.x !== undefined || input.y !== undefined)) {
    job.repairs.push(`${field}.place: x and y are given too → left out`)
    delete input.place
  }
  if (!existing || kindOf(existing.type) !== kindOf(type) || (type === 'path' && !existing.d)) {
    if (type === 'line' && !input.points && (input.w ?? input.h)) {
      input.points = [
        { x: 0, y: 0 },
        { x: input.w ?? 0, y: input.h ?? 0 },
      ]
    }
    const needed = NEEDED[type]
    if (needed && !input[needed])
      throw new Problem('bad_input', `missing. A new ${type} needs it.`, `${field}.${needed}`)
  }
  return { field, input, id, type, existing, parent: existing?.parent ?? job.page }
}

export function checkNewId(name: string, field: string, maxLength: number): void {
  if (isHandle(name)) {
    const detail = `no shape has the id ${quote(name)}, and ids like it are kept for people's shapes. Choose a word.`
    throw new Problem('unknown_shape', detail, field)
  }
  if (name.length > maxLength) throw new Problem('too_large', `the limit is ${maxLength} characters.`, field)
}
