import type { RecordsDiff, TLRecord } from 'tldraw'
import { hasDifferentText, mergeRecord } from './merge-record.ts'

export type Diff = RecordsDiff<TLRecord>

interface Replay {
  puts: TLRecord[]
  removals: TLRecord['id'][]
  /** The changes whose text is lost: their shape is gone, or its label cannot be merged. */
  lost: Diff['updated']
}

/** Merges edits made offline with others' changes since. `current` looks up the board's records. */
export function replayOf(diff: Diff, current: (id: TLRecord['id']) => TLRecord | undefined): Replay {
  const replay: Replay = {
    puts: Object.values(diff.added).filter(({ id }) => !current(id)),
    removals: [],
    lost: {},
  }
  for (const [before, after] of Object.values(diff.updated)) {
    const now = current(after.id)
    const merged = now && mergeRecord(before, after, now, { winner: 'mine' })
    if (merged) replay.puts.push(merged.record)
    if (merged?.lostText ?? hasDifferentText(before, after)) replay.lost[after.id] = [before, after]
  }
  for (const removed of Object.values(diff.removed)) {
    const now = current(removed.id)
    // Do not delete a shape that others have written in since, as the person never saw that text.
    if (now && hasDifferentText(removed, now)) replay.puts.push(now)
    else if (now) replay.removals.push(now.id)
  }
  return replay
}
