import type { TLRecord, TLShapeId } from 'tldraw'
import { sourceOf } from '../editor/source.ts'
import type { Entry } from '../outline/entry.ts'
import { Outline } from '../outline/outline.ts'
import { draw, type DrawRequest, type Drawn } from './draw.ts'

/** A board as it is at one clock, for work that is too slow to do in the board itself. */
export interface BoardCopy {
  records: TLRecord[]
  entries: Entry[]
}

export interface DrawnOnCopy extends Drawn {
  /** The entries that changed; nothing for those that went. */
  entries: Map<TLShapeId, Entry | undefined>
}

export async function drawOnCopy(
  request: DrawRequest,
  copy: BoardCopy,
  tools: Parameters<typeof draw>[2],
): Promise<DrawnOnCopy> {
  const outline = new Outline(copy.entries)
  const drawn = await draw(request, { source: sourceOf(copy.records), outline }, tools)
  return { ...drawn, entries: new Map([...outline.earlier.keys()].map((id) => [id, outline.get(id)])) }
}
