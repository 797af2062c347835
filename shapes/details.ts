import { T, type TLShape, WeakCache } from 'tldraw'
import { LIMITS } from '../protocol/limits.ts'
import { ADDED_HEADS, DASHES, DEVICES, FILLS, FORMS, LAYOUTS } from '../protocol/vocabulary.ts'
import { ICON_ID } from './icons/files.ts'

const textUpTo = (length: number): T.Validator<string> =>
  T.string.check((text) => {
    if (text === '' || text.length > length) throw new T.ValidationError(`Expected 1 to ${length} characters`)
  })

const point = T.object({ x: T.number, y: T.number })

const length = T.positiveNumber.check((value) => {
  if (value > LIMITS.size) throw new T.ValidationError('Too long')
})
const size = T.object({ w: length, h: length })
const wholeUpTo = (most: number): T.Validator<number> =>
  T.positiveInteger.check((value) => {
    if (value > most) throw new T.ValidationError(`Expected ${most} at most`)
  })

const bends = T.object({
  /** In the arrow's space: its start, each bend and its end, as they were when the bends were set. */
  points: T.arrayOf(point).check(({ length }) => {
    if (length < 3 || length > LIMITS.bends + 2) throw new T.ValidationError('Too few or too many points')
  }),
  /** Where it meets each of its shapes, from 0 to 1 across their bounds. */
  start: point,
  end: point,
  /** Where its label is, from 0 to 1 along it. */
  label: T.number,
  /** Someone chose these bends, so the router leaves them alone. */
  isChosen: T.boolean,
})

const FIELDS = {
  /** Of a geo shape. */
  form: T.literalEnum(...FORMS),
  icon: T.string.check((id) => {
    if (!ICON_ID.test(id)) throw new T.ValidationError('Expected the id of an icon')
  }),
  /** Of a geo shape: the smallest heading in its label is its second line. See label-parts.ts. */
  hasSub: T.boolean,
  /** Of a path. */
  d: textUpTo(LIMITS.pathLength),
  /** Its colour was chosen, and so does not follow its frame's. */
  keepsColor: T.boolean,
  /** Of an image: its `altText` is shown under it. */
  hasCaption: T.boolean,
  frameSub: textUpTo(LIMITS.rowLength),
  frameDash: T.literalEnum(...DASHES),
  frameFill: T.literalEnum(...FILLS),
  /** Read it with `linkOf`, since a URL may be in `props.url` instead. */
  link: textUpTo(LIMITS.linkLength),

  /** Of a frame: how it arranges its children. See layouts/. */
  layout: T.literalEnum(...LAYOUTS),
  columns: wholeUpTo(LIMITS.columns),
  gap: wholeUpTo(LIMITS.size),
  /** Its lanes run downwards. */
  isUpright: T.boolean,
  device: T.literalEnum(...DEVICES),
  /** Of a child of such a frame. `cell` is where it is in a grid, if not simply next. */
  span: wholeUpTo(LIMITS.columns),
  grow: T.boolean,
  cell: T.object({ row: wholeUpTo(LIMITS.pageShapes), column: wholeUpTo(LIMITS.columns) }),
  heading: T.literalEnum('column', 'row'),
  /** Its own size, and the one that a layout gave it. A side that no longer has that length has been resized. */
  stretched: T.object({ from: size, to: size }),
  /** The place, size or route that the automatic layout last gave it. See canvas/outline/laid-out.ts. */
  laidOut: T.arrayOf(T.number),
  /** Of an arrow: it has rounded corners and larger heads, and hops where it crosses another. */
  isSmooth: T.boolean,
  head: T.literalEnum(...ADDED_HEADS),
  tail: T.literalEnum(...ADDED_HEADS),
  headText: textUpTo(LIMITS.endText),
  tailText: textUpTo(LIMITS.endText),
  /** The row or line that an end is attached to. */
  fromAt: textUpTo(LIMITS.titleLength),
  toAt: textUpTo(LIMITS.titleLength),
  /** The fingerprint of that line's code, by which it is found when its number changes. */
  fromCode: textUpTo(20),
  toCode: textUpTo(20),
  bends,
}

/** What a shape has that stock tldraw lacks. It is kept in `meta`, so that its record stays valid there. */
export type Details = { [Name in keyof typeof FIELDS]?: T.TypeOf<(typeof FIELDS)[Name]> }
export type Bends = T.TypeOf<typeof bends>

const cache = new WeakCache<TLShape['meta'], Details>()

const isSet = (value: unknown): boolean => !!value || value === 0

/** Any editor can write `meta`, so a field that is not valid counts as absent. */
export const detailsOf = ({ meta }: Pick<TLShape, 'meta'>): Details =>
  cache.get(meta, () =>
    Object.fromEntries(
      Object.entries(FIELDS).flatMap(([name, type]) =>
        isSet(meta[name]) && type.isValid(meta[name]) ? [[name, meta[name]]] : [],
      ),
    ),
  )

/** A field that is undefined is left as it is. One that is null, false or empty is removed. */
export type DetailChanges = { [Name in keyof Details]?: Details[Name] | null | '' }

/** The `meta` that results. A removed field is null, since `updateShape` merges `meta` and cannot drop a key. */
export const metaWith = ({ meta }: Pick<TLShape, 'meta'>, changes: DetailChanges): TLShape['meta'] => ({
  ...meta,
  ...Object.fromEntries(
    Object.entries(changes).flatMap(([name, value]) =>
      value === undefined || (!isSet(value) && !isSet(meta[name]))
        ? []
        : [[name, isSet(value) ? value : null]],
    ),
  ),
})
