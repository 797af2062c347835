import { PathBuilder, type PathBuilderLineOpts, type TLGeoShape } from 'tldraw'
import type { FormType, GeoType } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../details.ts'

/** The space that a form's own parts take from its label, in pixels. */
export type Insets = Partial<Record<'top' | 'right' | 'bottom' | 'left', number>>

interface FormDefinition {
  /** What stock tldraw draws in its place. */
  geo: 'rectangle' | 'oval' | 'ellipse'
  /** Its outline first, and then any lines within it. Without this it has the outline of `geo`. */
  outline?(w: number, h: number, body: PathBuilderLineOpts): PathBuilder
  insets?: Insets
  /** Its least size, when that follows from its text. */
  least?: [w: number, h: number]
  /** A layout does not make it taller than it needs. */
  isOneHeight?: boolean
}

/** For a line within a form, which neither takes arrows nor is filled. */
const INNER = { geometry: false } as const
const SMOOTH = { mergeWithPrevious: true }
const CAP = 14
const HEAD = 26
const BAR = 28
const TAB = 18

function roundedBox(w: number, h: number, radius: number, body: PathBuilderLineOpts): PathBuilder {
  const r = Math.min(radius, w / 2, h / 2)
  return new PathBuilder()
    .moveTo(r, 0, body)
    .lineTo(w - r, 0)
    .circularArcTo(r, false, true, w, r, SMOOTH)
    .lineTo(w, h - r, SMOOTH)
    .circularArcTo(r, false, true, w - r, h, SMOOTH)
    .lineTo(r, h, SMOOTH)
    .circularArcTo(r, false, true, 0, h - r, SMOOTH)
    .lineTo(0, r, SMOOTH)
    .circularArcTo(r, false, true, r, 0, SMOOTH)
    .close()
}

/** A box with a tab on its top left, which is `tab` high and `end` wide, and `slant` wider at its foot. */
function tabbedBox(
  w: number,
  h: number,
  { end, tab, slant }: Record<'end' | 'tab' | 'slant', number>,
  body: PathBuilderLineOpts,
): PathBuilder {
  const corners = [
    { x: 0, y: 0 },
    { x: end, y: 0 },
    { x: end + slant, y: tab },
    { x: w, y: tab },
    { x: w, y: h },
    { x: 0, y: h },
  ]
  return PathBuilder.lineThroughPoints(corners, body).close()
}

/** A person's head has this radius, and their body starts at `neck`. */
export function headOf(w: number, h: number): { r: number; neck: number } {
  const r = Math.min(HEAD, w / 4, h / 4)
  return { r, neck: 1.8 * r }
}

/** A wireframe's control has less space round its label than a box. */
const CONTROL = {
  geo: 'rectangle',
  insets: { top: -8, bottom: -8 },
  least: [160, 44],
  isOneHeight: true,
} satisfies FormDefinition

export const FORM_DEFINITIONS: Record<FormType, FormDefinition> = {
  cylinder: {
    geo: 'oval',
    insets: { top: 2 * CAP - 6, bottom: 4 },
    outline(w, h, body) {
      const cap = Math.min(CAP, h / 4)
      return new PathBuilder()
        .moveTo(0, cap, body)
        .arcTo(w / 2, cap, false, true, 0, w, cap)
        .lineTo(w, h - cap)
        .arcTo(w / 2, cap, false, true, 0, 0, h - cap)
        .close()
        .moveTo(0, cap, INNER)
        .arcTo(w / 2, cap, false, false, 0, w, cap)
    },
  },
  queue: {
    geo: 'oval',
    insets: { left: 4, right: 2 * CAP - 4 },
    outline(w, h, body) {
      const cap = Math.min(CAP, w / 4)
      return new PathBuilder()
        .moveTo(cap, 0, body)
        .lineTo(w - cap, 0)
        .arcTo(cap, h / 2, false, true, 0, w - cap, h)
        .lineTo(cap, h)
        .arcTo(cap, h / 2, false, true, 0, cap, 0)
        .close()
        .moveTo(w - cap, 0, INNER)
        .arcTo(cap, h / 2, false, false, 0, w - cap, h)
    },
  },
  person: {
    geo: 'oval',
    insets: { top: 1.8 * HEAD },
    least: [128, 112],
    outline(w, h, body) {
      const { r, neck } = headOf(w, h)
      const [left, right] = [w / 2 - 0.6 * r, w / 2 + 0.6 * r]
      const foot = r / 3
      return new PathBuilder()
        .moveTo(left, neck, body)
        .circularArcTo(r, true, true, right, neck)
        .lineTo(w - r, neck)
        .circularArcTo(r, false, true, w, neck + r, SMOOTH)
        .lineTo(w, h - foot, SMOOTH)
        .circularArcTo(foot, false, true, w - foot, h, SMOOTH)
        .lineTo(foot, h, SMOOTH)
        .circularArcTo(foot, false, true, 0, h - foot, SMOOTH)
        .lineTo(0, neck + r, SMOOTH)
        .circularArcTo(r, false, true, r, neck, SMOOTH)
        .close()
        .moveTo(left, neck, INNER)
        .circularArcTo(r, false, false, right, neck)
    },
  },
  document: {
    geo: 'rectangle',
    insets: { bottom: 12 },
    outline(w, h, body) {
      const wave = Math.min(8, h / 6)
      return new PathBuilder()
        .moveTo(0, 0, body)
        .lineTo(w, 0)
        .lineTo(w, h - wave)
        .cubicBezierTo(w / 2, h - wave, (5 * w) / 6, h - (7 * wave) / 3, (2 * w) / 3, h - (7 * wave) / 3)
        .cubicBezierTo(0, h - wave, w / 3, h + wave / 3, w / 6, h + wave / 3, SMOOTH)
        .close()
    },
  },
  folder: {
    geo: 'rectangle',
    insets: { top: TAB - 4 },
    outline(w, h, body) {
      const [tab, end] = [Math.min(TAB - 4, h / 4), Math.min(72, 0.3 * w)]
      return tabbedBox(w, h, { end, tab, slant: tab }, body)
    },
  },
  package: {
    geo: 'rectangle',
    insets: { top: TAB },
    outline(w, h, body) {
      const [tab, end] = [Math.min(TAB, h / 4), Math.min(88, 0.36 * w)]
      return tabbedBox(w, h, { end, tab, slant: 0 }, body).moveTo(0, tab, INNER).lineTo(end, tab)
    },
  },
  pill: { geo: 'oval' },
  browser: {
    geo: 'rectangle',
    insets: { top: BAR },
    least: [176, 120],
    outline(w, h, body) {
      const bar = Math.min(BAR, h / 3, w / 4)
      const path = roundedBox(w, h, 8, body).moveTo(0, bar, INNER).lineTo(w, bar)
      for (const x of [0.5, 1, 1.5]) path.moveTo(x * bar, bar / 2, INNER).lineTo(x * bar + 1, bar / 2)
      return path
    },
  },
  phone: {
    geo: 'rectangle',
    insets: { top: 16, bottom: 16 },
    least: [112, 184],
    outline(w, h, body) {
      const edge = Math.min(14, h / 8)
      return roundedBox(w, h, 18, body)
        .moveTo(0.42 * w, edge, INNER)
        .lineTo(0.58 * w, edge)
        .moveTo(0.34 * w, h - edge, INNER)
        .lineTo(0.66 * w, h - edge)
    },
  },
  icon: { geo: 'rectangle' },
  entity: { geo: 'rectangle', outline: (w, h, body) => roundedBox(w, h, 6, body) },
  legend: { geo: 'rectangle', outline: (w, h, body) => roundedBox(w, h, 6, body) },
  path: { geo: 'ellipse' },
  button: { ...CONTROL, least: [96, 44], outline: (w, h, body) => roundedBox(w, h, 10, body) },
  input: { ...CONTROL, outline: (w, h, body) => roundedBox(w, h, 4, body) },
  select: {
    ...CONTROL,
    insets: { ...CONTROL.insets, right: 24 },
    outline: (w, h, body) =>
      roundedBox(w, h, 4, body)
        .moveTo(w - 28, h / 2 - 3, INNER)
        .lineTo(w - 22, h / 2 + 3)
        .lineTo(w - 16, h / 2 - 3),
  },
  checkbox: { ...CONTROL, insets: { top: -14, bottom: -14, left: 16, right: -16 }, least: [48, 28] },
  tabs: CONTROL,
  placeholder: { geo: 'rectangle', least: [160, 120] },
  divider: { ...CONTROL, insets: { top: -16, bottom: -16 }, least: [160, 12] },
}

/** Where a new form's styles differ from a new box's. */
export const FORM_STYLES: Partial<Record<string, Partial<TLGeoShape['props']>>> = {
  icon: { dash: 'none', fill: 'none', size: 's' },
  entity: { size: 's', fill: 'semi' },
  legend: { size: 's', fill: 'semi', color: 'grey' },
  button: { size: 's', fill: 'solid' },
  input: { size: 's', fill: 'semi', color: 'grey', align: 'start' },
  select: { size: 's', fill: 'semi', color: 'grey', align: 'start' },
  checkbox: { size: 's', fill: 'none', dash: 'none', align: 'start' },
  tabs: { size: 's', fill: 'none', dash: 'none' },
  placeholder: { size: 's', fill: 'solid', color: 'grey' },
  divider: { size: 's', fill: 'none', dash: 'none', color: 'grey' },
}

/** A form lapses when someone, perhaps in stock tldraw, makes its shape another geo. */
export function formOf(shape: Pick<TLGeoShape, 'props' | 'meta'>): FormType | undefined {
  const { form } = detailsOf(shape)
  return form && FORM_DEFINITIONS[form].geo === shape.props.geo ? form : undefined
}

export const hasRows = (type: string | undefined): boolean =>
  type === 'entity' || type === 'legend' || type === 'tabs'

/** How much wider and taller than its text a shape must be for the text to stay inside its outline. */
const SIZE_FACTORS: Partial<Record<GeoType | FormType, [w: number, h: number]>> = {
  rectangle: [1, 1],
  'x-box': [1, 1],
  'check-box': [1, 1],
  oval: [1.05, 1],
  pill: [1.1, 1],
  octagon: [1.15, 1.15],
  hexagon: [1.1, 1.6],
  rhombus: [1.35, 1],
  'rhombus-2': [1.35, 1],
  trapezoid: [1.35, 1],
  ellipse: [1.2, 1.55],
  cloud: [1.35, 1.7],
  diamond: [1.5, 2.2],
  triangle: [2.3, 2.6],
  star: [2, 3],
}

export const sizeFactorsOf = (type: GeoType | FormType): [w: number, h: number] =>
  SIZE_FACTORS[type] ?? (type in FORM_DEFINITIONS ? [1, 1] : [1.5, 2.1])
