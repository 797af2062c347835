import { sum } from '../../protocol/lists.ts'
import { BOX_PADDING } from './parts.ts'
import type { SequenceEvent } from './sequence-events.ts'

/** How far a message to oneself swings out, and how far a note keeps from a lifeline. */
export const LOOP = 44
export const NOTE_GAP = 18
/** The length of a labelled arrow that tldraw leaves uncovered, plus a margin. */
export const BARE = 84

/** The x of each lifeline, from 0. Each is as near the previous one as the labels and notes between them allow. */
export function columnsOf(widths: number[], events: SequenceEvent[]): number[] {
  const gaps = widths.slice(1).map((width, i) => (width + widths[i]!) / 2 + 48)
  const spans: { from: number; to: number; width: number }[] = []
  const need = (from: number, to: number, width: number): void => {
    if (from >= 0 && to < widths.length) spans.push({ from, to, width })
  }
  for (const event of events) {
    if (event.kind !== 'message' && event.kind !== 'note') continue
    const [from, to] = [Math.min(event.from, event.to), Math.max(event.from, event.to)]
    const { w } = event.label
    if (event.kind === 'message')
      need(from, Math.max(to, from + 1), from === to ? LOOP + w + 2 * NOTE_GAP : w + BARE)
    else if (event.side === 'left') need(from - 1, from, w + BOX_PADDING + 2 * NOTE_GAP)
    else if (event.side === 'right') need(to, to + 1, w + BOX_PADDING + 2 * NOTE_GAP)
    else if (from < to) need(from, to, w - 40)
    else for (const side of [from - 1, from]) need(side, side + 1, (w + BOX_PADDING) / 2 + NOTE_GAP)
  }
  for (const { from, to, width } of spans.toSorted((a, b) => a.to - a.from - (b.to - b.from))) {
    const lacking = width - sum(gaps.slice(from, to))
    for (let i = from; i < to && lacking > 0; i++) gaps[i]! += lacking / (to - from)
  }
  return gaps.reduce((columns, gap) => [...columns, columns.at(-1)! + Math.ceil(gap)], [0])
}
