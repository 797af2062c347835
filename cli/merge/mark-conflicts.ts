import { toRichText, type TLBinding, type TLShapeId } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { END_FIELDS, type Shapes } from '../../protocol/changes.ts'
import { copiedIdOf } from '../../protocol/conflicts.ts'
import { isRecord } from '../../protocol/json-schema.ts'
import type { Section } from '../../protocol/metadata.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import { chosenNameOf, recordIdOf } from '../../protocol/shape-names.ts'
import { clip, quote, someQuoted } from '../../protocol/wording.ts'
import { type Point, shifted } from '../../shapes/geometry.ts'
import { labelOf, nameOf, shortNameOf } from './describe-shape.ts'
import { ancestorsOf, boundsOf, placeOnPage, TITLE_HEIGHT, waysOut } from './bounds.ts'
import { type Finding, parentOf } from './merge-shapes.ts'

/** In pixels. The marker has room under its text for a tab's buttons. */
const MARKER = { w: 320, h: 130 }
const GAP = 48
const STAND_IN = { w: 280, h: 80 }

function sentenceOf(
  { shape, theirs, place, targets, deletedBy, path, value, ourValue }: Finding,
  shapes: Shapes,
): string {
  const nameAt = (id: string): string => (shapes.has(id) ? shortNameOf(shapes.get(id)!, shapes) : 'the page')
  if (path?.[3] === 'threads') {
    const textsOf = (thread: unknown, other: unknown): string => {
      const [own, others] = [thread, other].map((each) => (each as Section<'threads'>[string]).comments)
      const differing = Object.entries(own!).filter(([key, comment]) => !isEqual(comment, others![key]))
      return (
        someQuoted(
          differing.map(([, { text }]) => text),
          3,
          300,
        ) || 'deleted'
      )
    }
    return `both sides changed a comment. Ours: ${textsOf(ourValue, value)}. Theirs: ${textsOf(value, ourValue)}.`
  }
  if (path) {
    const what =
      path.at(-1) === 'name' && path.length === 2
        ? path[0]!.startsWith('page')
          ? "a page's name"
          : 'the title'
        : path.slice(3).map(nameOrKey).join(' ')
    const shown = (own: unknown, other: unknown): string => {
      const differing =
        isRecord(own) && isRecord(other) && Object.keys(own).filter((key) => !isEqual(own[key], other[key]))
      const parts = differing
        ? differing.map((key) => `${key} ${JSON.stringify(own[key])}`)
        : [JSON.stringify(own)]
      return clip(parts.join(', '), 1000)
    }
    return `both sides changed ${what}. Ours: ${shown(ourValue, value)}. Theirs: ${shown(value, ourValue)}.`
  }
  const fields = shapes.get(shape!)!
  const name = labelOf(fields) ? quote(labelOf(fields).split('\n')[0]!, 30) : nameOf(fields, shapes)
  if (deletedBy)
    return `${deletedBy === 'ours' ? 'we' : 'they'} deleted ${name}, and ${deletedBy === 'ours' ? 'they' : 'we'} changed it.`
  const details = [
    ...(place ? [`They moved it to ${nameAt(place.parentId)}.`] : []),
    ...(targets ? [`They attached it to ${Object.values(targets).map(nameAt).join(' and ')}.`] : []),
    ...(theirs ? ['Theirs is below.'] : []),
  ]
  return `both sides changed ${name}. ${details.join(' ')}`
}

const nameOrKey = (key: string): string => (key.startsWith('shape:') && chosenNameOf(key as TLShapeId)) || key

/** Their version, as a shape that stands alone. */
function copyOf(theirs: RecordFields, isWhole = false): RecordFields {
  const copy = new Map(theirs)
  for (const field of [...END_FIELDS, 'meta.bends', 'meta.laidOut']) copy.delete(field)
  const middle = STAND_IN.h / 2
  if (copy.get('type') === 'arrow')
    copy
      .set('props.start', { x: 0, y: middle })
      .set('props.end', { x: STAND_IN.w, y: middle })
      .set('props.kind', 'arc')
      .set('props.bend', 0)
  if (copy.get('type') === 'frame' && !isWhole) copy.set('props.w', STAND_IN.w).set('props.h', STAND_IN.h)
  return copy.set('rotation', 0)
}

/** The parts of their version of a figure, in the frame that shows it. */
function addParts(shapes: Shapes, parts: Shapes, frame: string): void {
  const idOf = (id: string): string => (parts.has(id) ? copiedIdOf(id) : id)
  for (const [id, fields] of parts) {
    const copy = new Map(fields).set('id', idOf(id)).set('parentId', frame)
    for (const end of END_FIELDS.filter((each) => fields.get(each))) {
      const binding = fields.get(end) as TLBinding
      const isInside = parts.has(binding.toId)
      copy.set(
        end,
        isInside
          ? { ...binding, id: copiedIdOf(binding.id), fromId: idOf(id), toId: idOf(binding.toId) }
          : undefined,
      )
    }
    shapes.set(idOf(id), copy)
  }
}

const markerOf = (text: string, conflict: object): RecordFields =>
  new Map(
    Object.entries({
      ...{ typeName: 'shape', type: 'text', rotation: 0, isLocked: false, opacity: 1 },
      ...{ 'props.color': 'red', 'props.size': 's', 'props.font': 'sans', 'props.textAlign': 'start' },
      ...{
        'props.w': MARKER.w,
        'props.scale': 1,
        'props.autoSize': false,
        'props.richText': toRichText(text),
      },
      'meta.conflict': JSON.parse(JSON.stringify(conflict)) as unknown,
    }),
  )

/** Adds a marker for each conflict, near its shape, with their version under it. Returns what each says. */
export function markConflicts(shapes: Shapes, conflicts: Finding[], firstPage: string): string[] {
  const pageOf = (id: string): string => parentOf(shapes.get(ancestorsOf(shapes, id).at(-1) ?? id)!)
  // Frames count too, since a marker over one would be taken for one of its shapes.
  const solids = [...shapes.values()].filter((fields) => !shapes.has(parentOf(fields)) && boundsOf(fields))
  const taken = new Map(
    Array.from(Map.groupBy(solids, parentOf), ([page, own]) => [
      page,
      own.map((fields) => boundsOf(fields)!),
    ]),
  )
  const top = [...shapes.values()].reduce(
    (most, fields) => (String(fields.get('index')) > most ? String(fields.get('index')) : most),
    'a1',
  )

  return conflicts.map((finding, i) => {
    const { theirs, theirParts, ourValue: _said, ...conflict } = finding
    const subject = shapes.get(conflict.shape ?? '')
    const add = (stem: string, fields: RecordFields, at: Point): string => {
      const name = `${stem}:${clip((subject && chosenNameOf(conflict.shape as TLShapeId)) ?? String(i + 1), 60)}`
      let id = recordIdOf(name)
      for (let n = 2; shapes.has(id); n++) id = recordIdOf(`${name}-${n}`)
      shapes.set(
        id,
        fields
          .set('id', id)
          .set('parentId', page)
          .set('x', at.x)
          .set('y', at.y)
          .set('index', `${top}${i}${stem[0]}`),
      )
      return id
    }
    const page = subject ? pageOf(conflict.shape!) : firstPage
    const text = `Merge conflict: ${sentenceOf(finding, shapes)}`
    const copy = theirs && copyOf(theirs, conflict.isWhole)
    const size = copy ? (boundsOf(copy) ?? STAND_IN) : { w: 0, h: 0 }
    const wanted = {
      ...(subject ? placeOnPage(shapes, conflict.shape!) : { x: 0, y: 0 }),
      w: Math.max(MARKER.w, size.w),
      h: MARKER.h + size.h,
    }
    const obstacles = taken.get(page) ?? []
    const spot = shifted(wanted, waysOut(wanted, obstacles, GAP)[0]!)
    taken.set(page, [...obstacles, spot])
    const below =
      copy &&
      add('theirs', copy, {
        x: spot.x,
        y: spot.y + MARKER.h + (copy.get('type') === 'frame' ? TITLE_HEIGHT : 0),
      })
    if (theirParts) addParts(shapes, theirParts, below!)
    add('conflict', markerOf(text, { ...conflict, copy: below }), spot)
    return text
  })
}
