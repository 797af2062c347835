import type { Editor, RecordsDiff, TLRecord } from 'tldraw'
import { schema } from '../../cards/schema.ts'
import type { Unsent } from './unsent-store.ts'

/** The shapes that a diff adds or changes, with their frames, pages, images and the ends of their arrows. */
export function drawingOf({ store }: Editor, diff: RecordsDiff<TLRecord>): TLRecord[] {
  const written = [...Object.values(diff.added), ...Object.values(diff.updated).map(([, after]) => after)]
  const records = new Map<string, TLRecord>(written.map((record) => [record.id, record]))
  for (const record of records.values()) {
    const needed: unknown[] = record.typeName === 'binding' ? [record.fromId, record.toId] : []
    if (record.typeName === 'shape')
      needed.push(record.parentId, 'assetId' in record.props && record.props.assetId)
    for (const id of needed) {
      const found = typeof id === 'string' && !records.has(id) && store.get(id as TLRecord['id'])
      if (found) records.set(id, found)
    }
  }
  return [...records.values()]
}

export function filesOf({ title, drawing = [], texts, schema: own = schema.serialize() }: Unsent): File[] {
  const name = `${title} (not saved)`
  const tldr = JSON.stringify({ tldrawFileFormatVersion: 1, schema: own, records: drawing })
  return [
    ...(drawing.some(({ typeName }) => typeName === 'shape') ? [new File([tldr], `${name}.tldr`)] : []),
    ...texts.map(({ text }) => new File([text], `${name}.txt`)),
  ]
}
