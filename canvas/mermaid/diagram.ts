import type { TLRichText, TLShape } from '@tldraw/tlschema'
import type { ArrowInput, ShapeInput } from '../../protocol/operations/draw.ts'
import type { Direction, FrameLayout } from '../../protocol/vocabulary.ts'
import type { Details } from '../../shapes/details.ts'
import type { Point, Size } from '../../shapes/geometry.ts'
import type { TextRun } from '../../shapes/rich-text.ts'

/** A converted Mermaid diagram. Its ids are Mermaid's own, without the diagram's prefix. */
export type Diagram = Graph | Figure

/** What a diagram's shapes and arrows may have beyond the fields of `draw`. */
export interface Extras {
  richText?: TLRichText
  /** tldraw's own props, set as they are. */
  props?: Record<string, unknown>
  /** Of a frame: the flow of its contents. */
  flow?: Direction
  /** Of a frame: the form that it is drawn as. Of a text in a grid: what it is the heading of. */
  device?: Details['device']
  heading?: Details['heading']
  /** Of an entity: its rows with their formatting. */
  rows?: TextRun[][]
  /** Of an arrow: it shapes the layout but is not drawn. */
  isHidden?: boolean
  /** Of an arrow: it ties a note to its shape, and is no part of the flow. */
  isAside?: boolean
  /** The diagram that it belongs to, and the direction that the diagram was given. */
  diagram?: string
  diagramFlow?: Direction
  /** Those of its optional fields that the diagram gave, and that its next version may take away. */
  gave?: string[]
}

export type ShapeSpec = ShapeInput & { extras?: Extras }
export type ArrowSpec = ArrowInput & { extras?: Extras }

interface Common {
  title?: string
  /** Notes for the caller on features that were left out or approximated. */
  notes: Set<string>
}

/** A diagram that is laid out and routed like any other drawing. */
export interface Graph extends Common {
  shapes: ShapeSpec[]
  arrows: ArrowSpec[]
  direction?: Direction
  /** It is drawn in one frame with this layout. */
  layout?: FrameLayout
}

/** A diagram with fixed geometry, such as a sequence diagram. It is drawn as it is, in a frame of this size. */
export interface Figure extends Common, Size {
  /** From back to front. */
  parts: Part[]
  arrows: FigureArrow[]
}

export interface Part extends Point {
  id: string
  type: TLShape['type']
  props: Record<string, unknown>
  details?: Details
}

export interface FigureArrow {
  id: string
  from: FigureEnd
  to: FigureEnd
  props: Record<string, unknown>
  details?: Details
}

/** A part, and a `normalizedAnchor` there. */
export interface FigureEnd extends Point {
  id: string
  /** Whether an arrowhead stops short of the part. */
  standsOff?: boolean
}

/** The colour that a part has on the board, if an earlier version of its diagram drew it. */
export type EarlierColors = (id: string) => string | undefined

export const isFigure = (diagram: Diagram): diagram is Figure => 'parts' in diagram
