import {
  AssetRecordType,
  type TLAsset,
  type TLGeoShape,
  type TLRichText,
  type TLShape,
  type TLTextShape,
  toRichText,
} from 'tldraw'
import { isCardType } from '../../protocol/cards.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import type { GeoType } from '../../protocol/vocabulary.ts'
import { labelStyleOf } from '../editor/label-style.ts'
import { grown, overlaps, type Size } from '../../shapes/geometry.ts'
import { DEFAULT_STYLES, fillFor, type Kind } from '../outline/default-styles.ts'
import { isSolid } from '../outline/entry.ts'
import { FRAME_TITLE, titleWidth } from '../outline/measure-entry.ts'
import { richTextOf } from '../schema.ts'
import { blocksOf } from '../../shapes/rich-text.ts'
import { fitText } from './fit-text.ts'
import type { Images, Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'
import {
  kindOf,
  lineProps,
  penProps,
  type Props,
  recordTypeOf,
  styleProps,
  textProps,
} from './shape-props.ts'

const NOTE_SIZE = 200
const LONG_TEXT = { characters: 80, w: 640 }
const LARGEST_IMAGE = 640

export interface BuiltShape {
  type: TLShape['type']
  props: Props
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
    return { type: plan.type, props: { ...input.extras?.props, ...size } }
  }
  if (!kind) return { type: current!.type, props: definedOf({ w: input.w, h: input.h }) }

  const type = recordTypeOf(kind)
  const isFresh = current?.type !== type
  const text = input.text ?? (isFresh ? existing?.text : undefined)
  const hasNewText =
    text !== undefined &&
    (isFresh || text !== existing?.text || hasOtherMarks(current, input.extras?.richText))
  const props: Props = {
    ...(isFresh && canvas.editor.getShapeUtil(type).getDefaultProps()),
    ...styleProps(kind, stylesOf(plan, kind, isFresh, color)),
    ...(hasNewText && ['geo', 'text', 'note', 'frame', 'image'].includes(kind) && textProps(kind, text)),
    ...input.extras?.props,
  }
  const built: BuiltShape = { type, props }
  const merged = { ...current, type, props: { ...(!isFresh && current?.props), ...props } }

  switch (kind) {
    case 'geo':
      Object.assign(props, { geo: plan.type }, sizeGeo(job, plan, merged as TLGeoShape, isFresh, hasNewText))
      built.atWidth = (w) =>
        sizeGeo(job, { ...plan, input: { ...input, w } }, merged as TLGeoShape, true, true)
      break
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
        sizeImage(image ?? existing!, input),
      )
      break
    }
  }
  return built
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
  const now = richTextOf(current)
  return !!richText && !!now && marked(now) !== marked(richText)
}

const definedOf = (fields: Props): Props =>
  Object.fromEntries(Object.entries(fields).filter(([, v]) => v !== undefined))

function stylesOf(
  { input, existing }: ShapePlan,
  kind: Kind,
  isFresh: boolean,
  inherited: string | undefined,
): Props {
  const color = input.color ?? inherited
  if (isFresh) {
    const fill = kind === 'geo' ? fillFor(color ?? 'black') : undefined
    return { ...DEFAULT_STYLES[kind], ...definedOf({ color, fill }), ...definedOf(input) }
  }
  // If the fill was the default for the old colour, it becomes the default for the new one.
  const follows = kind === 'geo' && color && existing!.style.fill === fillFor(String(existing!.style.color))
  return { ...(follows && { fill: fillFor(color) }), ...definedOf({ color }), ...definedOf(input) }
}

function sizeGeo(job: Job, plan: ShapePlan, shape: TLGeoShape, isFresh: boolean, hasNewText: boolean): Props {
  const { input, existing } = plan
  const { scale } = shape.props
  const style = labelStyleOf(job.canvas.editor, shape)
  const text = input.text ?? existing?.text ?? ''
  const fit = (w?: number, h?: number): Size & Props => {
    const fitted = fitText(input.extras?.richText ?? toRichText(text), style, plan.type as GeoType, {
      w: w && w / scale,
      h: h && h / scale,
    })
    // Existing formatting is kept unless the call changes the text.
    const keepsText = !isFresh && !hasNewText
    return {
      w: fitted.w * scale,
      h: fitted.h * scale,
      growY: 0,
      ...(!keepsText && { richText: fitted.richText }),
    }
  }
  if (isFresh) return fit(input.w, input.h)

  const now = { w: shape.props.w, h: shape.props.h + shape.props.growY }
  const isRestyled = (['size', 'font'] as const).some(
    (name) => input[name] && input[name] !== existing!.style[name],
  )
  if (input.w !== undefined || input.h !== undefined) return fit(input.w ?? now.w, input.h ?? now.h)
  if (!hasNewText && !isRestyled && plan.type === existing!.type) return {}

  // It grows to fit new text, and never shrinks: sideways if there is room, or else downwards.
  const kept = fit(now.w, now.h)
  if ((plan.type === 'rectangle' || !text.trim()) && kept.w <= now.w && kept.h <= now.h) return kept
  const natural = fit()
  const wider = { ...existing!, w: Math.max(now.w, natural.w), h: Math.max(now.h, natural.h) }
  const isBlocked = job
    .near(existing!.page, grown(wider, 16))
    .some((other) => other.id !== plan.id && isSolid(other) && !overlaps(other, existing!))
  return isBlocked && wider.w > now.w ? kept : { ...natural, w: wider.w, h: wider.h }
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
