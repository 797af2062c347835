import { isEqual, type TLGeoShape, type TLRichText, toRichText } from 'tldraw'
import { type GeoType, isForm } from '../../protocol/vocabulary.ts'
import { detailsOf, metaWith, type DetailChanges } from '../../shapes/details.ts'
import { ICON_SIDES } from '../../shapes/geo/box-content.ts'
import { contentOf, hasContent } from '../../shapes/geo/content-of.ts'
import { FORM_DEFINITIONS, formOf, hasRows } from '../../shapes/geo/forms.ts'
import { relabelled } from '../../shapes/geo/label-parts.ts'
import { parsePath } from '../../shapes/geo/path-data.ts'
import { grown, overlaps, type Size } from '../../shapes/geometry.ts'
import { blocksOf, richTextFrom, type TextRun } from '../../shapes/rich-text.ts'
import { runsOf } from '../../shapes/words.tsx'
import { labelStyleOf } from '../editor/label-style.ts'
import { withMark } from '../mermaid/label.ts'
import { isSolid } from '../outline/entry.ts'
import { fitContent } from './fit-content.ts'
import { fitText } from './fit-text.ts'
import type { Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'
import { cleanText, type Props } from './shape-props.ts'

interface GeoToBuild {
  plan: ShapePlan
  /** With its new styles and icon, and its old label and size. */
  shape: TLGeoShape
  /** It is new, or was another kind of record. */
  isFresh: boolean
  /** Its main text, if the call changes that. */
  newText: TLRichText | undefined
}

const oneLine = (text: string): TextRun[] => runsOf(cleanText(text).replaceAll('\n', ' '))

/** A title is bold, unless it has formatting of its own. */
function asTitle(text: TLRichText, titleLines: number): TLRichText {
  const lines = blocksOf(text).map(({ runs }) => runs)
  if (lines.flat().some(({ marks }) => marks.length > 0)) return text
  return richTextFrom([...withMark(lines.slice(0, titleLines), 'bold'), ...lines.slice(titleLines)])
}

function labelFor({ plan: { input, type }, shape, isFresh, newText }: GeoToBuild): TLRichText {
  const main = newText ?? (isFresh && type === 'legend' ? toRichText('Legend') : undefined)
  const sub = input.sub === undefined ? undefined : input.sub ? runsOf(cleanText(input.sub)) : []
  const rows = input.extras?.rows ?? input.rows?.map(oneLine)
  // With no rows, only the first line is the title.
  const titleLines = (rows ?? hasRows(formOf(shape))) ? Infinity : 1
  return relabelled(
    shape,
    { main: main && hasRows(type) ? asTitle(main, titleLines) : main, sub, rows },
    hasRows(type),
  )
}

/** The props and details of a geo shape that follow from its type, its texts and its size. */
export function buildGeo(
  job: Job,
  geo: GeoToBuild,
): { props: Props; details: DetailChanges; atWidth(w: number): Props } {
  const { input, type } = geo.plan

  const details = {
    form: isForm(type) ? type : null,
    hasSub: input.sub === undefined ? undefined : input.sub !== '',
    d: type === 'path' ? input.d : null,
  }
  const props = {
    geo: isForm(type) ? FORM_DEFINITIONS[type].geo : (type as GeoType),
    richText: labelFor(geo),
  }
  const shape = { ...geo.shape, props: { ...geo.shape.props, ...props }, meta: metaWith(geo.shape, details) }
  const isRelabelled = !isEqual(
    [shape.props.richText, detailsOf(shape).icon],
    [geo.shape.props.richText, geo.plan.existing?.style.icon],
  )
  const sized = (plan: ShapePlan, isFresh: boolean): Props =>
    type === 'path'
      ? sizePath(plan)
      : sizeGeo(
          job,
          plan,
          shape,
          isFresh || (isRelabelled && hasNaturalIcon(job, geo)),
          isRelabelled,
          geo.newText !== undefined,
        )
  return {
    props: { ...props, ...sized(geo.plan, geo.isFresh) },
    details,
    atWidth: (w) => sized({ ...geo.plan, input: { ...input, w } }, true),
  }
}

/** An icon fills the room that its caption leaves, so one that nobody has enlarged is fitted to each new caption. */
const hasNaturalIcon = ({ canvas: { editor } }: Job, { shape }: GeoToBuild): boolean =>
  formOf(shape) === 'icon' && contentOf(editor, shape).icons[0]!.box.w === ICON_SIDES[shape.props.size]

/** A path has the size of its data, and keeps its proportions when only one of `w` and `h` is given. */
function sizePath({ input: { d, w, h }, existing }: ShapePlan): Props {
  if ((d ?? w ?? h) === undefined) return {}
  const own = d === undefined ? existing! : parsePath(d)!.bounds
  const scale = w && own.w ? w / own.w : h && own.h ? h / own.h : 1
  return { w: w ?? Math.max(1, own.w * scale), h: h ?? Math.max(1, own.h * scale), growY: 0 }
}

function sizeGeo(
  job: Job,
  plan: ShapePlan,
  shape: TLGeoShape,
  isFresh: boolean,
  isRelabelled: boolean,
  hasNewText: boolean,
): Props {
  const { editor } = job.canvas
  const { input, existing } = plan
  const { scale } = shape.props
  const text = input.text ?? existing?.text ?? ''
  const fit = (w?: number, h?: number): Size & Props => {
    if (hasContent(shape)) return { ...fitContent(editor, shape, { w, h }), growY: 0 }
    const richText = hasNewText || hasRows(existing?.type) ? shape.props.richText : toRichText(text)
    const fitted = fitText(richText, labelStyleOf(editor, shape), shape.props.geo as GeoType, {
      w: w && w / scale,
      h: h && h / scale,
    })
    // Existing formatting is kept unless the call changes the text.
    return {
      w: fitted.w * scale,
      h: fitted.h * scale,
      growY: 0,
      ...(hasNewText && { richText: fitted.richText }),
    }
  }
  if (isFresh) return fit(input.w, input.h)

  const now = { w: shape.props.w, h: shape.props.h + shape.props.growY }
  const isRestyled = (['size', 'font'] as const).some(
    (name) => input[name] && input[name] !== existing!.style[name],
  )
  if (input.w !== undefined || input.h !== undefined) return fit(input.w ?? now.w, input.h ?? now.h)
  if (!isRelabelled && !isRestyled && plan.type === existing!.type) return {}
  if (hasRows(plan.type)) return fit(now.w)
  // These have proportions that suit no other type.
  if (
    plan.type !== existing!.type &&
    [plan.type, existing!.type].some((type) => type === 'icon' || type === 'phone')
  )
    return fit()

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
