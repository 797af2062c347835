import type { TLShapeId } from '@tldraw/tlschema'
import { Canvas, type Handles } from '../editor/canvas.ts'
import type { Source } from '../editor/source.ts'
import { WorkingSet } from '../editor/working-set.ts'
import type { Outline } from './outline.ts'

/** Shapes are measured in batches, since a large file's geometry would not fit in memory at once. */
const AT_ONCE = 1000

/** Brings an outline up to date with these shapes. It waits for no I/O, so the source cannot change meanwhile. */
export async function measureShapes(
  source: Source,
  outline: Outline,
  ids: TLShapeId[],
  handles: Handles,
): Promise<void> {
  for (let from = 0; from < ids.length; from += AT_ONCE)
    await WorkingSet.over(source, (set) =>
      new Canvas(set, outline, handles).remeasure(ids.slice(from, from + AT_ONCE)),
    )
}
