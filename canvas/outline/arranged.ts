import type { TLParentId } from '@tldraw/tlschema'
import { takesPlace } from '../../shapes/layouts/marks.ts'
import type { Entry } from './entry.ts'
import { byZ, type Outline } from './outline.ts'

/** What the outline knows of frames that arrange their children. See shapes/layouts/. */

export function arranges(outline: Outline, id: TLParentId): boolean {
  const frame = outline.get(id)
  return (
    frame?.type === 'frame' && (!!frame.style.layout || outline.get(frame.parent)?.style.layout === 'lanes')
  )
}

/** Whether its place follows from a layout. */
export const isArranged = (outline: Outline, entry: Entry): boolean =>
  takesPlace(entry) && arranges(outline, entry.parent)

/** The children that have an `at`, in order. */
export const arrangedIn = (outline: Outline, frame: TLParentId): Entry[] =>
  outline
    .childrenOf(frame)
    .filter((child) => isArranged(outline, child) && !child.style.heading)
    .toSorted(byZ)

/** A phone or a browser that holds shapes is a frame, but keeps its name. */
export const typeNameOf = ({ type, style }: Entry): string => String(style.device ?? type)
