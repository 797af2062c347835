import type { TLRecord } from '@tldraw/tlschema'
import { quote, some } from '../../../../protocol/wording.ts'
import { type JournalEntry, type ChangeHistory, UNDO } from './change-history.ts'
import { aspectsBetween, revertFields } from './revert-fields.ts'

/** What taking some entries back would make of one record, before the board's structure has its say. */
export interface Rewound {
  /** The record as it last was, which tells what it is even when it is gone. */
  sample: TLRecord
  now?: TLRecord
  target?: TLRecord
  /** The entries of which nothing would be left in it. */
  taken: number[]
  /** Why some or all of it stays. */
  why?: string
}

const authorsOf = (entries: JournalEntry[]): string =>
  some([...new Set(entries.map(({ name }) => quote(name)))], 3) || 'someone'

/** Moving a shape reroutes its arrows, and tldraw gives an arrow the frame of its ends. Neither is an edit of the arrow. */
function editsBetween(made: TLRecord, now: TLRecord, isByHand: boolean): string[] {
  const aspects = aspectsBetween(made, now)
  if (made.typeName === 'binding' && now.typeName === 'binding') return made.toId === now.toId ? [] : aspects
  if (made.typeName !== 'shape' || now.typeName !== 'shape' || made.type !== 'arrow') return aspects
  const isCarried = !isByHand || made.parentId !== now.parentId
  return aspects.filter((aspect) => !(aspect === 'place' && isCarried) && !(aspect === 'route' && !isByHand))
}

/** Takes `entries`, which are newest first, out of a record one after another. */
export function rewind(
  history: ChangeHistory,
  id: string,
  now: TLRecord | undefined,
  entries: number[],
): Rewound {
  const othersAfter = (entry: number): JournalEntry[] => {
    const undone = history.undoneOf(id)
    const others = history
      .entriesAfter(entry, id)
      .filter((each) => !entries.includes(each.id) && !undone.has(each.id))
    const edits = others.filter(({ operation }) => operation !== UNDO)
    return edits.length > 0 ? edits : others
  }
  const taken: number[] = []
  let [target, sample] = [now, now]
  let why: string | undefined
  for (const entry of entries) {
    const { before, after } = history.stepOf(entry, id)
    sample ??= after ?? before
    if (!after) {
      if (target && aspectsBetween(before!, target).length > 0)
        return { sample: sample!, now, target, taken, why: `${authorsOf(othersAfter(entry))} made it again` }
      // Someone else has brought it back, and may yet take that back.
      if (target) continue
      target = before
    } else if (!before) {
      if (!target) {
        why = undefined
        continue
      }
      if (aspectsBetween(after, target).length > 0) {
        const others = othersAfter(entry)
        const isByHand = others.some(({ kind }) => kind === 'person')
        // What someone has built on stays whole, and not as its maker first drew it.
        if (editsBetween(after, target, isByHand).length > 0)
          return {
            sample: sample!,
            now,
            target: now,
            taken: [],
            why: `${authorsOf(others)} changed it later`,
          }
      }
      // With the record go the writes to it that could not be taken back one by one.
      taken.push(...entries.filter((each) => each > entry && !taken.includes(each)))
      target = why = undefined
    } else if (!target) {
      why = `${authorsOf(othersAfter(entry).slice(0, 1))} removed it later`
      continue
    } else {
      const { record, kept } = revertFields(before, after, target)
      target = record
      if (kept.length > 0) {
        why = `${authorsOf(othersAfter(entry))} changed its ${some(kept, 4)} later`
        continue
      }
    }
    taken.push(entry)
  }
  return { sample: sample!, now, target, taken, why }
}
