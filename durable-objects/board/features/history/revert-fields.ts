import type { TLRecord } from '@tldraw/tlschema'
import { differingFields, fieldsIn, recordWith } from '../../../../protocol/record-fields.ts'

/** Takes one write out of a record that may have been written to since, field by field. */

/** Fields that make sense only together, so that they go back together or not at all. */
const ASPECTS: Record<string, string[]> = {
  place: ['x', 'y', 'rotation', 'parentId'],
  size: ['props.w', 'props.h', 'props.scale', 'props.autoSize', 'props.crop', 'props.fit'],
  text: [
    'props.richText',
    'props.name',
    'props.text',
    'props.whole',
    'props.file',
    'props.summary',
    'props.options',
  ],
  route: [
    'props.kind',
    'props.bend',
    'props.elbowMidPoint',
    'props.labelPosition',
    'props.start',
    'props.end',
  ],
  link: ['props.url', 'meta.link'],
  stroke: ['props.segments', 'props.points', 'props.scaleX', 'props.scaleY'],
  end: ['toId', 'props.normalizedAnchor', 'props.isPrecise', 'props.isExact', 'props.snap'],
}

/** Fields that tldraw works out from an aspect. A later change to one is no reason to keep anything. */
const FOLLOWERS: Record<string, string> = {
  index: 'place',
  'props.growY': 'text',
  'props.textLastEditedBy': 'text',
  'props.fontSizeAdjustment': 'text',
}

const ASPECT_OF = new Map(
  Object.entries(ASPECTS).flatMap(([aspect, fields]) => fields.map((field) => [field, aspect] as const)),
)

const aspectOf = (field: string): string => ASPECT_OF.get(field) ?? field.replace(/^props\./, '')
const typeOf = (record: TLRecord): string | undefined => ('type' in record ? record.type : undefined)

const aspectsAmong = (fields: string[]): string[] => [
  ...new Set(fields.filter((field) => !FOLLOWERS[field]).map(aspectOf)),
]

/** In which respects two states of a record differ: `place`, `text`, `color`, and so on. */
export const aspectsBetween = (a: TLRecord, b: TLRecord): string[] =>
  typeOf(a) === typeOf(b) ? aspectsAmong(differingFields(fieldsIn(a), fieldsIn(b))) : ['type']

/** `kept` names the aspects of the write that have been changed again since, and so stay as they are. */
export function revertFields(
  before: TLRecord,
  after: TLRecord,
  now: TLRecord,
): { record: TLRecord; kept: string[] } {
  // The props of one type mean nothing to another.
  if (typeOf(before) !== typeOf(after) || typeOf(after) !== typeOf(now)) {
    if (aspectsBetween(after, now).length === 0) return { record: before, kept: [] }
    return { record: now, kept: aspectsBetween(before, now).length > 0 ? ['type'] : [] }
  }
  const [old, written, fields] = [fieldsIn(before), fieldsIn(after), fieldsIn(now)]
  const changed = differingFields(old, written)
  const changedSince = differingFields(written, fields)
  const [contested, pending] = [aspectsAmong(changedSince), aspectsAmong(differingFields(old, fields))]
  // A shape is sized to its text, so the size that came with a text stays when the text does.
  const staying =
    contested.includes('text') && aspectsAmong(changed).includes('text') ? [...contested, 'size'] : contested
  for (const field of changed) {
    if (!changedSince.includes(field) && !staying.includes(FOLLOWERS[field] ?? aspectOf(field)))
      fields.set(field, old.get(field))
  }
  return {
    record: recordWith(fields, now),
    kept: aspectsAmong(changed).filter((aspect) => contested.includes(aspect) && pending.includes(aspect)),
  }
}
