import type { Editor, RecordsDiff, TLRecord, TLShape } from 'tldraw'
import { asTyped } from '../cards/copy-typing.ts'
import { changedFields, hasDifferentText, mergeRecord } from './merge-record.ts'
import type { Outbox } from './outbox.ts'

/**
 * Makes a person's undo and redo revert only their own fields and text. tldraw's restores each record whole,
 * as it was when the person changed it, which erases what others have done to it since.
 */

type Diff = RecordsDiff<TLRecord>
/** For each field of a record, how many times this person has changed it. */
type Counts = Readonly<Record<string, number>>

const SHARED = ['shape', 'binding', 'page'] as const

export function limitUndoToOwnEdits(editor: Editor, texts: Outbox['texts']): () => void {
  const { store } = editor
  const counts = new Map<string, Counts>()
  /** One step of history may span others' changes. The counts at its two ends tell which fields are this person's. */
  const countsAt = new WeakMap<TLRecord, Counts>()
  /** Shapes as this person saw them when they removed them. A card's record in history may lack their last typing. */
  const removedAs = new Map<string, TLShape[]>()

  function count(before: TLRecord, after: TLRecord, source: string): void {
    if (source !== 'user') return
    const earlier = counts.get(after.id) ?? {}
    const later = { ...earlier }
    for (const field of changedFields(before, after)) later[field] = (later[field] ?? 0) + 1
    if (!countsAt.has(before)) countsAt.set(before, earlier)
    countsAt.set(after, later)
    counts.set(after.id, later)
  }

  function ownFields(from: TLRecord, to: TLRecord): string[] {
    const [start, end] = [countsAt.get(from), countsAt.get(to)]
    return changedFields(from, to).filter((field) => !start || !end || start[field] !== end[field])
  }

  function noteRemoval(shape: TLShape, source: string): void {
    if (source === 'user')
      removedAs.set(shape.id, [...(removedAs.get(shape.id) ?? []), asTyped(texts, shape)])
  }

  /** Takes back, or does again, the typing in cards that a step of history spans. */
  function replayTyping({ updated }: Diff): void {
    for (const [from, to] of Object.values(updated)) {
      if (from.typeName !== 'instance_page_state') continue
      for (const key of Object.keys({ ...from.meta, ...to.meta }))
        if (from.meta[key] !== to.meta[key]) texts.get(key)?.goToDepth(Number(to.meta[key] ?? 0))
    }
  }

  /** The ids that an undo must not remove: a shape that someone else has written in, with its ancestors and bindings. */
  function sparedWith(record: TLRecord): TLRecord['id'][] {
    const now = store.get(record.id)
    if (now?.typeName !== 'shape') return []
    const known = [record, ...(removedAs.get(now.id) ?? [])]
    if (!known.every((version) => hasDifferentText(version, asTyped(texts, now)))) return []
    const holders = [...editor.getShapeAncestors(now), ...editor.getBindingsFromShape(now, 'arrow')]
    return [now.id, editor.getAncestorPageId(now)!, ...holders.map(({ id }) => id)]
  }

  function ownPartOf(diff: Diff): Diff {
    replayTyping(diff)
    const own: Diff = { added: {}, updated: {}, removed: { ...diff.removed } }
    for (const [from, to] of Object.values(diff.updated)) {
      const now = store.get(to.id)
      if (!SHARED.some((type) => type === to.typeName)) own.updated[to.id] = [from, to]
      else if (now)
        own.updated[to.id] = [
          now,
          mergeRecord(from, to, now, { winner: 'theirs', fields: ownFields(from, to) }).record,
        ]
    }
    for (const record of Object.values(diff.added)) if (!store.has(record.id)) own.added[record.id] = record
    for (const id of Object.values(diff.removed).flatMap(sparedWith)) delete own.removed[id]
    return own
  }

  // tldraw's history is the only caller that passes this option. A browser test fails if that changes.
  const applyDiff = store.applyDiff.bind(store)
  store.applyDiff = (diff, options) =>
    applyDiff(options?.ignoreEphemeralKeys ? ownPartOf(diff) : diff, options)
  // Keep the side effects of remote changes, such as a shrinking selection, out of history, or they would
  // clear the redo stack.
  const mergeRemoteChanges = store.mergeRemoteChanges.bind(store)
  store.mergeRemoteChanges = (merge) =>
    void editor.run(() => mergeRemoteChanges(merge), { history: 'ignore' })
  const stops = [
    editor.sideEffects.registerAfterChangeHandler('shape', count),
    editor.sideEffects.registerAfterChangeHandler('binding', count),
    editor.sideEffects.registerAfterChangeHandler('page', count),
    editor.sideEffects.registerBeforeDeleteHandler('shape', noteRemoval),
  ]
  return () => {
    Object.assign(store, { applyDiff, mergeRemoteChanges })
    for (const stop of stops) stop()
  }
}
