import type { ReactNode } from 'react'
import type { Fate } from '../../protocol/changes.ts'
import { grown } from '../../shapes/geometry.ts'
import type { Entry } from '../outline/entry.ts'
import { caption, type RenderContext } from './shape-picture.tsx'

/** What has happened to each shape, in a picture that compares two versions of a board. */
export type Marks = Record<string, Fate>

/** Each is dark enough for white text. */
const COLORS: Record<Fate, string> = { added: '#18794e', changed: '#b45309', removed: '#c92a2a' }
const TAG = { w: 76, h: 20, fontSize: 13 }

/** A band along each marked arrow, and round each other marked shape a ring with a word on it. */
export function marksPicture(rendering: RenderContext, entries: Entry[], marks: Marks): ReactNode {
  return entries.map((entry) => {
    const fate = marks[entry.id]
    if (!fate) return null
    const stroke = { stroke: COLORS[fate], fill: 'none' }
    if (entry.arrow) {
      const points = entry.arrow.path.map(({ x, y }) => `${x},${y}`).join(' ')
      return <polyline key={entry.id} points={points} {...stroke} strokeWidth={12} strokeOpacity={0.3} />
    }
    const { x, y, w, h } = grown(entry, 7)
    // On the corner, clear of an arrow that comes in at the top.
    const tag = { ...TAG, x: x + w - Math.min(TAG.w, w / 4), y: y - TAG.h + 4 }
    return (
      <g key={entry.id}>
        <rect x={x} y={y} width={w} height={h} rx={8} {...stroke} strokeWidth={3} />
        <rect x={tag.x} y={tag.y} width={tag.w} height={tag.h} rx={6} fill={COLORS[fate]} />
        {caption(rendering, fate, tag, TAG.fontSize, '#fff', 'center')}
      </g>
    )
  })
}
