import { CARD_TYPES } from './cards.ts'

/** The words that `draw` takes. A test holds them to tldraw's own lists. */

export const GEO_TYPES = [
  'rectangle',
  'ellipse',
  'oval',
  'diamond',
  'hexagon',
  'cloud',
  'triangle',
  'pentagon',
  'octagon',
  'star',
  'rhombus',
  'rhombus-2',
  'trapezoid',
  'arrow-right',
  'arrow-left',
  'arrow-up',
  'arrow-down',
  'x-box',
  'check-box',
  'heart',
] as const

export const WIREFRAME_PARTS = [
  'button',
  'input',
  'checkbox',
  'select',
  'tabs',
  'placeholder',
  'divider',
] as const
/** The forms that are frames when they hold shapes. */
export const DEVICES = ['phone', 'browser'] as const
export const LAYOUTS = ['row', 'column', 'grid', 'lanes'] as const

/** The shapes that Drawroom adds. Each is stored as the nearest geo shape. */
export const FORMS = [
  'cylinder',
  'queue',
  'person',
  'document',
  'folder',
  'package',
  'pill',
  'browser',
  'phone',
  'icon',
  'entity',
  'legend',
  'path',
  ...WIREFRAME_PARTS,
] as const
export const SHAPE_TYPES = [
  ...GEO_TYPES,
  ...FORMS,
  'text',
  'note',
  'frame',
  'group',
  'line',
  'pen',
  'image',
  ...CARD_TYPES,
] as const

export const COLORS = [
  'black',
  'grey',
  'blue',
  'light-blue',
  'violet',
  'light-violet',
  'green',
  'light-green',
  'yellow',
  'orange',
  'red',
  'light-red',
  'white',
] as const

export const FILLS = ['none', 'semi', 'solid', 'pattern', 'fill', 'lined-fill'] as const
export const DASHES = ['solid', 'dashed', 'dotted', 'draw', 'none'] as const
export const SIZES = ['s', 'm', 'l', 'xl'] as const
export const FONTS = ['sans', 'draw', 'serif', 'mono'] as const
export const ALIGNS = ['start', 'middle', 'end'] as const
export const STOCK_HEADS = [
  'arrow',
  'none',
  'triangle',
  'dot',
  'diamond',
  'square',
  'inverted',
  'bar',
  'pipe',
] as const
/** The heads that Drawroom adds: crow's feet, UML's, and a cross. */
export const ADDED_HEADS = [
  'one',
  'many',
  'zero-one',
  'zero-many',
  'one-many',
  'hollow-triangle',
  'hollow-diamond',
  'cross',
] as const
export const HEADS = [...STOCK_HEADS, ...ADDED_HEADS] as const
export const ARROW_KINDS = ['elbow', 'straight', 'curved'] as const
export const DIRECTIONS = ['down', 'right', 'up', 'left'] as const
export const PLACE_SIDES = ['above', 'below', 'left', 'right'] as const

export type GeoType = (typeof GEO_TYPES)[number]
export type FormType = (typeof FORMS)[number]
export type FrameLayout = (typeof LAYOUTS)[number]
export type Head = (typeof HEADS)[number]
export type AddedHead = (typeof ADDED_HEADS)[number]
export type Color = (typeof COLORS)[number]
export type ArrowKind = (typeof ARROW_KINDS)[number]
export type Direction = (typeof DIRECTIONS)[number]

export const isForm = (type: unknown): type is FormType => FORMS.includes(type as FormType)
export const isAddedHead = (head: unknown): head is AddedHead => ADDED_HEADS.includes(head as AddedHead)
/** Whether a shape of this type is stored as a geo record. */
export const isGeoType = (type: string): type is GeoType | FormType =>
  GEO_TYPES.includes(type as GeoType) || isForm(type)
