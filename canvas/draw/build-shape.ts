import {
  AssetRecordType,
  toRichText,
  type TLAsset,
  type TLGeoShape,
  type TLImageShape,
  type TLRichText,
  type TLShape,
  type TLTextShape,
} from 'tldraw'
import { isCardType } from '../../protocol/cards.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { linkFields } from '../../protocol/links.ts'
import { clip } from '../../protocol/wording.ts'
import { fillFor } from '../../shapes/colors.ts'
import { metaWith, type DetailChanges } from '../../shapes/details.ts'
import { FORM_STYLES } from '../../shapes/geo/forms.ts'
import { labelPartsOf } from '../../shapes/geo/label-parts.ts'
import { parsePath } from '../../shapes/geo/path-data.ts'
import { type Size } from '../../shapes/geometry.ts'
import { DEFAULT_STYLES, type Kind } from '../outline/default-styles.ts'
import { wholeTextOf } from '../outline/entry.ts'
import { FRAME_TITLE, titleWidth } from '../outline/measure-entry.ts'
import { richTextOf } from '../schema.ts'
import { blocksOf } from '../../shapes/rich-text.ts'
import { buildGeo } from './build-geo.ts'
import type { Images, Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'
import {
  cleanText,
  kindOf,
  lineProps,
  penProps,
  recordTypeOf,
  styleProps,
  textProps,
  type Props,
} from './shape-props.ts'

const NOTE_SIZE = 200
const LONG_TEXT = { characters: 80, w: 640 }
const LARGEST_IMAGE = 640

export interface BuiltShape {
  type: TLShape['type']
  props: Props
  details?: DetailChanges
  asset?: TLAsset
  /** For a new box: recomputes its props for another width. */
  atWidth?(w: number): Props
}

/** The props that a planned shape is to have: all of them if it is new, or else those that change. */
export function buildShape(job: Job, plan: ShapePlan, color: string | undefined, images: Images): BuiltShape {
  const { canvas } = job
  const { input, existing } = plan
  const kind = kindOf(plan.type)
  const current = existing && canvas.shape(existing.id)
  if (isCardType(plan.type)) {
    const size = definedOf({ w: input.w, h: input.h, fit: input.h === undefined ? undefined : false })
    return { type: plan.type, props: { ...input.extras?.props, ...size }, details: memberDetails(input) }
  }
  if (!kind)
    return {
      type: current!.type,
      props: definedOf({ w: input.w, h: input.h }),
      details: memberDetails(input),
    }

  const type = recordTypeOf(kind)
  const isFresh = current?.type !== type
  const text = input.text ?? (isFresh && existing ? wholeTextOf(existing) : undefined)
  const hasNewText =
    text !== undefined &&
    (isFresh || text !== existing?.text || hasOtherMarks(current, input.extras?.richText))
  const props: Props = {
    ...(isFresh && canvas.editor.getShapeUtil(type).getDefaultProps()),
    ...styleProps(kind, stylesOf(plan, kind, isFresh, color)),
    ...(hasNewText &&
      ['text', 'note', 'frame', 'image'].includes(kind) &&
      textProps(kind, text, input.extras?.richText)),
    ...input.extras?.props,
  }
  const details = { ...detailsFor(plan, kind, isFresh), ...memberDetails(input) }
  const built: BuiltShape = { type, props, details }
  const meta = metaWith(current ?? { meta: {} }, details)
  const merged = { ...current, id: plan.id, type, meta, props: { ...(!isFresh && current?.props), ...props } }

  switch (kind) {
    case 'geo': {
      const newText = hasNewText ? (input.extras?.richText ?? toRichText(text)) : undefined
      const geo = buildGeo(job, { plan, shape: merged as TLGeoShape, isFresh, newText })
      return {
        type,
        props: { ...props, ...geo.props },
        details: { ...details, ...geo.details },
        atWidth: geo.atWidth,
      }
    }
    case 'text': {
      const isLong =
        hasNewText && isFresh && text.split('\n').some((line) => line.length > LONG_TEXT.characters)
      const w = input.w ?? (isLong ? LONG_TEXT.w : undefined)
      if (w) Object.assign(props, { w: w / (merged as TLTextShape).props.scale, autoSize: false })
      break
    }
    case 'note':
      if (input.w) props.scale = input.w / NOTE_SIZE
      break
    case 'frame':
      Object.assign(props, isFresh && leastFrame(text ?? ''), definedOf({ w: input.w, h: input.h }))
      break
    case 'line':
    case 'pen':
      if (input.points) Object.assign(props, (kind === 'line' ? lineProps : penProps)(input.points))
      break
    case 'image': {
      const image = input.src === undefined ? undefined : images[input.src]!
      if (image) built.asset = imageAsset(image)
      Object.assign(
        props,
        image && { assetId: built.asset!.id, crop: null },
        sizeImage(image ?? (current as TLImageShape).props, input),
      )
      break
    }
  }
  return built
}

/** A shape that changes its type keeps its link, which the new type may store elsewhere. */
export function withLink({ input, existing, type }: ShapePlan, built: BuiltShape): BuiltShape {
  const given = input.link ?? (existing?.type === type ? undefined : existing?.style.link)
  if (given === undefined) return built
  const { props, link } = linkFields(built.type, String(given))
  return { ...built, props: Object.assign(built.props, props), details: { ...built.details, link } }
}

const memberDetails = ({ span, grow, extras }: ShapePlan['input']): DetailChanges => ({
  span,
  grow,
  heading: extras?.heading,
})

function detailsFor({ input }: ShapePlan, kind: Kind, isFresh: boolean): DetailChanges {
  return {
    ...(isFresh && { form: null, hasSub: null, d: null, hasCaption: null }),
    icon: input.icon ?? (isFresh && !['geo', 'note', 'text', 'frame'].includes(kind) ? null : undefined),

    ...(kind === 'frame' && {
      frameSub: input.sub && clip(cleanText(input.sub).replaceAll('\n', ' '), LIMITS.rowLength),
      frameDash: input.dash,
      frameFill: input.fill,
      layout: input.layout === 'free' ? null : input.layout,
      columns: Array.isArray(input.columns) ? input.columns.length : input.columns,
      gap: input.gap && Math.round(input.gap),
      device: input.extras?.device,
    }),
    ...(kind === 'image' && input.text !== undefined && { hasCaption: input.text !== '' }),
  }
}

/** Whether the formatting (bold, italic and so on) differs between the shape's text and `richText`. */
function hasOtherMarks(current: TLShape, richText: TLRichText | undefined): boolean {
  const marked = (text: TLRichText): string =>
    blocksOf(text)
      .flatMap(({ runs }) =>
        runs.flatMap((run) =>
          run.text === '\n' ? [] : Array<string>(run.text.length).fill(run.marks.join()),
        ),
      )
      .join('|')
  const now = current.type === 'geo' ? labelPartsOf(current).main : richTextOf(current)
  return !!richText && !!now && marked(now) !== marked(richText)
}

const definedOf = (fields: Props): Props =>
  Object.fromEntries(Object.entries(fields).filter(([, v]) => v !== undefined))

function stylesOf(
  { input, existing, type }: ShapePlan,
  kind: Kind,
  isFresh: boolean,
  inherited: string | undefined,
): Props {
  const color = input.color ?? inherited
  const isOpenPath = input.d !== undefined && !parsePath(input.d)!.isClosed
  const usual = (of: string, tint: string | undefined): Props => ({
    ...DEFAULT_STYLES[kind],
    ...definedOf({
      color: tint,
      fill: kind !== 'geo' ? undefined : isOpenPath ? 'none' : fillFor(tint ?? 'black'),
    }),
    ...FORM_STYLES[of],
  })
  if (isFresh) return { ...usual(type, color), ...definedOf(input) }
  if (type !== existing!.type && (FORM_STYLES[type] ?? FORM_STYLES[existing!.type])) {
    // The styles that were the old form's defaults become the new one's.
    const tint = color ?? String(existing!.style.color)
    const [was, now] = [usual(existing!.type, String(existing!.style.color)), usual(type, tint)]
    const followed = Object.entries(now).filter(([name]) => was[name] === existing!.style[name])
    return { ...Object.fromEntries(followed), ...definedOf({ color }), ...definedOf(input) }
  }
  // If the fill was the default for the old colour, it becomes the default for the new one.
  const follows =
    kind === 'geo' &&
    !FORM_STYLES[type] &&
    color &&
    existing!.style.fill === fillFor(String(existing!.style.color))
  return { ...(follows && { fill: fillFor(color) }), ...definedOf({ color }), ...definedOf(input) }
}

/** Wide enough for its title. */
function leastFrame(title: string): Size {
  const w = titleWidth(title) + 3 * FRAME_TITLE.padding
  return { w: Math.ceil(Math.min(Math.max(w, 200), 800)), h: 150 }
}

function imageAsset({ src, w, h, mimeType }: Images[string]): TLAsset {
  const id = AssetRecordType.createId(fingerprint(src) + fingerprint(`${src.length}${src}`))
  return AssetRecordType.create({
    id,
    type: 'image',
    props: { src, w, h, mimeType, name: 'image', isAnimated: false },
  })
}

/** Keeps the aspect ratio when only one of `w` and `h` is given. */
function sizeImage(picture: Size, { w, h, src }: ShapePlan['input']): Size {
  const natural = src === undefined ? 1 : Math.min(1, LARGEST_IMAGE / Math.max(picture.w, picture.h))
  const scale = w ? w / picture.w : h ? h / picture.h : natural
  return { w: w ?? Math.max(1, picture.w * scale), h: h ?? Math.max(1, picture.h * scale) }
}
