import { isDeepStrictEqual as isEqual } from 'node:util'
import { diffLines } from 'diff'
import {
  editedFields,
  END_FIELDS,
  fatesBetween,
  shapeFieldsIn,
  type Shapes,
  SIZE_FIELDS,
  targetOf,
} from '../../protocol/changes.ts'
import { sortedBy, sum } from '../../protocol/lists.ts'
import { type Metadata, threadsInFile } from '../../protocol/metadata.ts'
import { differingFields, type RecordFields } from '../../protocol/record-fields.ts'
import { clip, count, quote, words } from '../../protocol/wording.ts'
import { type Drawing, metadataOf, recordsOf } from '../mirror/drawing.ts'
import { cardOf, describeShape, LABEL_LENGTH, labelOf, nameOf, shortNameOf } from './describe-shape.ts'
import { parentOf } from './merge-shapes.ts'

/** A change to a board in plain lines: `+` for what was added, `~` for what was changed, and `-` for what was removed. */

/** Fields under the names that `draw` gives them. '' is one that only follows another. */
const FIELD_NAMES: Record<string, string> = {
  ...{
    url: 'link',
    geo: 'type',
    form: 'type',
    arrowheadEnd: 'head',
    arrowheadStart: 'tail',
    isLocked: 'locked',
    assetId: 'image',
    frameSub: 'sub',
  },
  ...{
    richText: 'formatting',
    segments: 'stroke',
    labelColor: '',
    hasSub: '',
    name: '',
    altText: '',
    diagram: '',
    routing: '',
  },
}
const SECTION_NAMES: Partial<Record<keyof Metadata, string>> = {
  ...{ tours: 'tour', areaNotes: 'area note on', pins: 'pin on', tasks: 'task' },
  ...{ relations: 'relations of', kinds: 'kind', pictures: 'kept picture', policy: 'policy' },
}

const valueOf = (value: unknown): string =>
  typeof value === 'string' && /^[\w./#-]+$/.test(value)
    ? value
    : clip(JSON.stringify(value || (value === 0 ? 0 : 'none')).replace('"none"', 'none'), LABEL_LENGTH)

const frameOf = (fields: RecordFields, shapes: Shapes): string | undefined => {
  const frame = fields.get('type') === 'arrow' ? undefined : shapes.get(parentOf(fields))
  return frame && (/^[\p{L}\p{N} ]+$/u.test(labelOf(frame)) ? labelOf(frame) : shortNameOf(frame, shapes))
}

function linesChanged(before: string, after: string): string {
  const parts = diffLines(before, after, { maxEditLength: 2000 })
  const total = (kind: 'added' | 'removed'): number =>
    sum(parts!.map((part) => (part[kind] ? part.count : 0)))
  return parts ? `text +${total('added')} -${total('removed')} lines` : 'text rewritten'
}

function editsOf(was: RecordFields, now: RecordFields, before: Shapes, after: Shapes): string {
  const [old, label] = [labelOf(was), labelOf(now)]
  const details = editedFields(was, now).flatMap((field): string[] => {
    const [a, b] = [was.get(field), now.get(field)]
    if (field === 'parentId') return [`moved to ${frameOf(now, after) ?? 'the page'}`]
    if (END_FIELDS.includes(field)) {
      const at = (shapes: Shapes, end: unknown): string =>
        shapes.has(targetOf(end) ?? '') ? shortNameOf(shapes.get(targetOf(end)!)!, shapes) : 'nothing'
      return [`${field === END_FIELDS[0] ? 'from' : 'to'} ${at(before, a)} → ${at(after, b)}`]
    }
    if (field === 'meta.drawroomCard') {
      const [one, other] = [cardOf(was), cardOf(now)]
      const options = Object.keys({ ...one?.options, ...other?.options }).filter(
        (name) => one?.options[name] !== other?.options[name],
      )
      return [
        ...(one?.text === other?.text ? [] : [linesChanged(one?.text ?? '', other?.text ?? '')]),
        ...options.map((name) => `${name} ${valueOf(one?.options[name])} → ${valueOf(other?.options[name])}`),
      ]
    }
    const key = field.replace(/^(props|meta)\./, '')
    const name = FIELD_NAMES[key] ?? key
    if (!name || (key === 'richText' && old !== label)) return []
    return [
      typeof (a ?? b) === 'object' || name === 'image'
        ? `${name} changed`
        : `${name} ${valueOf(a)} → ${valueOf(b)}`,
    ]
  })
  const isLong = Math.max(old.length, label.length) > LABEL_LENGTH
  const head =
    old === label || isLong
      ? describeShape(now, after)
      : `${nameOf(now, after)} ${quote(old)} → ${quote(label)}`
  const all = [...(old !== label && isLong ? [linesChanged(old, label)] : []), ...details]
  return all.length > 0 ? `${head}: ${all.join(', ')}` : head
}

function shapeLines(before: Shapes, after: Shapes): string[] {
  const fates = fatesBetween(before, after)
  const isArrow = (id: string): boolean => (after.get(id) ?? before.get(id))!.get('type') === 'arrow'
  const inOrder = sortedBy(
    [...fates],
    ([id, fate]) => 2 * ['added', 'changed', 'removed'].indexOf(fate) + Number(isArrow(id)),
  )
  const lines = inOrder.map(([id, fate]) => {
    if (fate === 'changed') return `~ ${editsOf(before.get(id)!, after.get(id)!, before, after)}`
    const shapes = fate === 'added' ? after : before
    const frame = frameOf(shapes.get(id)!, shapes)
    return words(fate === 'added' ? '+' : '-', describeShape(shapes.get(id)!, shapes), frame && `in ${frame}`)
  })
  const tally = Map.groupBy(
    [...after].filter(([id]) => !fates.has(id as never)),
    ([id, now]) => {
      const fields = differingFields(before.get(id)!, now)
      if (now.get('type') === 'arrow') return fields.some((field) => field !== 'index') && 'rerouted'
      if (fields.some((field) => ['x', 'y', 'rotation'].includes(field))) return 'moved'
      return fields.some((field) => SIZE_FIELDS.includes(field))
        ? 'resized'
        : fields.includes('index') && 'reordered'
    },
  )

  const counts = ['moved', 'resized', 'reordered', 'rerouted'].flatMap((verb) => {
    const { length = 0 } = tally.get(verb as 'moved') ?? []
    return length > 0 ? `${count(length, verb === 'rerouted' ? 'arrow' : 'shape')} ${verb}` : []
  })
  return [...lines, ...counts]
}

function entryLines<Entry>(
  before: Record<string, Entry>,
  after: Record<string, Entry>,
  describe: (key: string, entry: Entry) => string,
): string[] {
  return Object.entries({ ...before, ...after }).flatMap(([key, entry]) => {
    if (isEqual(before[key], after[key])) return []
    return `${!Object.hasOwn(before, key) ? '+' : Object.hasOwn(after, key) ? '~' : '-'} ${describe(key, entry)}`
  })
}

function threadLines(earlier: Metadata, later: Metadata, shapeAt: (id: string) => string): string[] {
  const [before, after] = [threadsInFile(earlier), threadsInFile(later)]
  return Object.entries({ ...before, ...after }).flatMap(([key, { shape, x, y, line, resolved }]) => {
    const place = words(shape ? `on ${shapeAt(shape)}` : `at ${x},${y}`, line !== undefined && `line ${line}`)
    const isChanged = before[key] && before[key].resolved !== resolved
    return [
      ...entryLines(
        before[key]?.comments ?? {},
        after[key]?.comments ?? {},
        (_, { by, text }) => `comment ${place} by ${quote(by)}: ${quote(text, LABEL_LENGTH)}`,
      ),
      ...(isChanged ? [`~ thread ${place} ${resolved ? 'resolved' : 'reopened'}`] : []),
    ]
  })
}

/** Both must be `upToDate`. */
export function describeChanges(earlier: Drawing, later: Drawing): string[] {
  const [before, after] = [shapeFieldsIn(recordsOf(earlier)), shapeFieldsIn(recordsOf(later))]
  const namesOf = (drawing: Drawing, type: string): Record<string, string> =>
    Object.fromEntries(
      drawing.records.flatMap(({ id, typeName, name }) => (typeName === type ? [[id, String(name)]] : [])),
    )
  const shapeAt = (key: string): string => {
    const shapes = after.has(key) ? after : before
    return shapes.has(key) ? shortNameOf(shapes.get(key)!, shapes) : valueOf(key)
  }
  const [old, metadata] = [metadataOf(earlier), metadataOf(later)]
  const isNewOrGone = earlier.records.length === 0 || later.records.length === 0
  const validated = Object.entries(metadata.sources ?? {}).filter(
    ([key, { link, print }]) =>
      key.startsWith('link ') && old.sources?.[key]?.link === link && old.sources[key].print !== print,
  )
  return [
    ...(isNewOrGone ? [] : ['document', 'page']).flatMap((type) =>
      entryLines(
        namesOf(earlier, type),
        namesOf(later, type),
        (_, name) => `${type === 'page' ? type : 'title'} ${quote(name)}`,
      ),
    ),
    ...shapeLines(before, after),
    ...Object.entries(SECTION_NAMES).flatMap(([section, name]) => {
      const [was = {}, now = {}] = [old, metadata].map(
        (each) => each[section as 'tasks'] as Record<string, Record<string, string>> | undefined,
      )
      return entryLines(was, now, (key, entry) => {
        const text = typeof entry === 'string' ? entry : (entry.title ?? entry.text ?? entry.reason)
        return words(name, shapeAt(key), typeof text === 'string' && quote(text, LABEL_LENGTH), entry.status)
      })
    }),
    ...threadLines(old, metadata, shapeAt),
    ...(validated.length > 0 ? [`${count(validated.length, 'link')} validated against changed code`] : []),
  ]
}
