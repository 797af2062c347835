import type { RecordsDiff, TLRecord } from 'tldraw'
import { hasOtherWords, mergeRecord } from './merge-record.ts'

export type Diff = RecordsDiff<TLRecord>

interface Replay {
  puts: TLRecord[]
  removals: TLRecord['id'][]
  /** The changes whose words the board has no place for: their shape is gone, or its label cannot be merged. */
  lost: Diff['updated']
}

/** How edits that were made offline go beside what others have done meanwhile. `current` gives the board's records. */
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
    if (merged?.lostWords ?? hasOtherWords(before, after)) replay.lost[after.id] = [before, after]
  }
  for (const removed of Object.values(diff.removed)) {
    const now = current(removed.id)
    // The person never saw the words that others have put in it since.
    if (now && hasOtherWords(removed, now)) replay.puts.push(now)
    else if (now) replay.removals.push(now.id)
  }
  return replay
}
