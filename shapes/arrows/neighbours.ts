import {
  computed,
  type Computed,
  createComputedCache,
  type Editor,
  type Group2d,
  intersectLineSegmentLineSegment,
  isEqual,
  type TLArrowShape,
  type TLShapeId,
  WeakCache,
} from 'tldraw'
import { detailsOf } from '../details.ts'
import { center, type Point, type Rect, segmentsCross, segmentsOf, union } from '../geometry.ts'
import { RectTree } from '../rect-tree.ts'
import { plainTextOf } from '../rich-text.ts'

/** What other arrows do to the look of a smooth one. */
export interface Neighbours {
  /** Where it hops over another, on the page. */
  hops: Point[]
  /** Another arrow on the same trunk shows the same label in the same place. */
  isLabelShared: boolean
}

interface Segment extends Rect {
  arrow: TLShapeId
  ends: [Point, Point]
  /** Of two that cross, the one that is less steep hops. A curve never does. */
  steepness: number
}

/** In a thicket of arrows, hops no longer help, and finding them would slow each drag. */
const MOST_SEGMENTS = 3000
const MOST_HOPS = 24

const courses = createComputedCache('arrow course', (editor: Editor, arrow: TLArrowShape) => {
  if (!detailsOf(arrow).isSmooth || editor.isShapeHidden(arrow)) return undefined
  const toPage = editor.getShapePageTransform(arrow)
  const [body, label] = editor.getShapeGeometry<Group2d>(arrow).children
  const isCurve = arrow.props.kind === 'arc' && !detailsOf(arrow).bends && body!.vertices.length > 2
  const segments = segmentsOf(toPage.applyToPoints(body!.vertices)).map((ends): Segment => {
    const bounds = union(ends)
    return {
      ...bounds,
      arrow: arrow.id,
      ends,
      steepness: isCurve ? Infinity : Math.atan2(bounds.h, bounds.w),
    }
  })
  const at = label && toPage.applyToPoint(center(label.bounds))
  const labelKey =
    at && `${Math.round(at.x / 8)} ${Math.round(at.y / 8)} ${plainTextOf(arrow.props.richText)}`
  return { id: arrow.id, page: editor.getAncestorPageId(arrow), segments, labelKey }
})

function neighboursByArrow(editor: Editor, ids: Set<TLShapeId>): Map<TLShapeId, Neighbours> {
  const all = [...ids].toSorted().flatMap((id) => courses.get(editor, id) ?? [])
  const found = new Map<TLShapeId, Neighbours>()
  for (const onPage of Map.groupBy(all, ({ page }) => page).values()) {
    const segments = onPage.flatMap((course) => course.segments)
    const tree = new RectTree<Segment>()
    tree.load(segments.length > MOST_SEGMENTS ? [] : segments)
    const labels = new Set<string | undefined>()
    for (const { id, segments: own, labelKey } of onPage) {
      const hops = own.flatMap(({ ends, steepness, ...bounds }) =>
        tree
          .near(bounds)
          .filter(
            (other) =>
              other.arrow !== id && other.steepness > steepness && segmentsCross(...ends, ...other.ends),
          )
          .flatMap((other) => intersectLineSegmentLineSegment(...ends, ...other.ends)?.toJson() ?? []),
      )
      found.set(id, {
        hops: hops.length > MOST_HOPS ? [] : hops,
        isLabelShared: !!labelKey && labels.has(labelKey),
      })
      labels.add(labelKey)
    }
  }
  return found
}

const byEditor = new WeakCache<Editor, Computed<Map<TLShapeId, Neighbours>>>()

// Compared by value, so that moving one arrow redraws only those that it crosses.
const cache = createComputedCache(
  'arrow neighbours',
  (editor: Editor, { id }: TLArrowShape) =>
    byEditor
      .get(editor, () => {
        const ids = editor.store.query.ids('shape', () => ({ type: { eq: 'arrow' as const } }))
        return computed('neighbours of all arrows', () => neighboursByArrow(editor, ids.get()))
      })
      .get()
      .get(id),
  { areResultsEqual: isEqual },
)

/** The other arrows on its trunk, whose labels are shown as one with its own. */
export function labelTwinsOf(editor: Editor, { id }: TLArrowShape): TLShapeId[] {
  const key = courses.get(editor, id)?.labelKey
  return editor
    .getCurrentPageShapes()
    .filter(
      (other) =>
        key && other.type === 'arrow' && other.id !== id && courses.get(editor, other.id)?.labelKey === key,
    )
    .map((other) => other.id)
}

export const neighboursOf = (editor: Editor, arrow: TLArrowShape): Neighbours =>
  (detailsOf(arrow).isSmooth && cache.get(editor, arrow.id)) || { hops: [], isLabelShared: false }
