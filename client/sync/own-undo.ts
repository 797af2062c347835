import type { Editor, RecordsDiff, TLRecord } from 'tldraw'
import { asTyped } from '../cards/copy-typing.ts'
import { changedFields, hasOtherWords, mergeRecord } from './merge-record.ts'
import type { Outbox } from './outbox.ts'

/**
 * Makes a person's undo and redo take back only their own fields and words. tldraw's put back each record whole, as it
 * was when the person changed it, and so erase what others have done to it since.
 */

type Diff = RecordsDiff<TLRecord>
/** For each field of a record, how many times this person has changed it. */
type Counts = Readonly<Record<string, number>>

const SHARED = ['shape', 'binding', 'page'] as const

/**
 * Typing in a card is not in tldraw's history, as it goes by no record. So the page's state has the number of steps
 * of it that stand, and an undo that sets that number back has them taken back.
 */
export function noteTypingDepth(editor: Editor, key: string, depth: number): void {
  const { id, meta } = editor.getCurrentPageState()
  if (meta[key] !== depth) editor.store.update(id, (state) => ({ ...state, meta: { ...meta, [key]: depth } }))
}

export function keepUndoToOwn(editor: Editor, texts: Outbox['texts']): () => void {
  const { store } = editor
  const counts = new Map<string, Counts>()
  /** One step of history may span others' changes. The counts at its two ends tell which fields are this person's. */
  const countsAt = new WeakMap<TLRecord, Counts>()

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

  function ownPartOf(diff: Diff): Diff {
    const own: Diff = { added: {}, updated: {}, removed: { ...diff.removed } }
    for (const [from, to] of Object.values(diff.updated)) {
      const now = store.get(to.id)
      if (!SHARED.some((type) => type === to.typeName)) own.updated[to.id] = [from, to]
      else if (now)
        own.updated[to.id] = [
          now,
          mergeRecord(from, to, now, { winner: 'theirs', fields: ownFields(from, to) }).record,
        ]
      if (from.typeName !== 'instance_page_state') continue
      for (const key of Object.keys({ ...from.meta, ...to.meta }))
        if (from.meta[key] !== to.meta[key]) texts.get(key)?.goToDepth(Number(to.meta[key] ?? 0))
    }
    for (const record of Object.values(diff.added)) if (!store.has(record.id)) own.added[record.id] = record
    // A shape that someone else has written in stays, with what holds it.
    for (const record of Object.values(diff.removed)) {
      const now = store.get(record.id)
      if (now?.typeName !== 'shape' || !hasOtherWords(record, asTyped(texts, now))) continue
      const page = editor.getAncestorPageId(now)!
      for (const { id } of [
        now,
        ...editor.getShapeAncestors(now),
        ...editor.getBindingsFromShape(now, 'arrow'),
        { id: page },
      ])
        delete own.removed[id]
    }
    return own
  }

  // tldraw's history is the only caller that passes this option. A browser test fails if that changes.
  const applyDiff = store.applyDiff.bind(store)
  store.applyDiff = (diff, options) =>
    applyDiff(options?.ignoreEphemeralKeys ? ownPartOf(diff) : diff, options)
  // What follows from the board's news, such as a selection that loses a shape, would be a step, and end the redo.
  const mergeRemoteChanges = store.mergeRemoteChanges.bind(store)
  store.mergeRemoteChanges = (merge) =>
    void editor.run(() => mergeRemoteChanges(merge), { history: 'ignore' })
  const stops = [
    editor.sideEffects.registerAfterChangeHandler('shape', count),
    editor.sideEffects.registerAfterChangeHandler('binding', count),
    editor.sideEffects.registerAfterChangeHandler('page', count),
  ]
  return () => {
    Object.assign(store, { applyDiff, mergeRemoteChanges })
    for (const stop of stops) stop()
  }
}
