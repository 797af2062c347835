import { getArrowBindings, type Editor, type TLArrowShape, type TLRichText, type TLShape } from 'tldraw'
import { isCard } from '../../cards/record.ts'
import { linkOf } from '../../protocol/links.ts'
import { headAt } from '../../shapes/arrows/heads.ts'
import { AT, rowAt, rowHeight, type ArrowEnd } from '../../shapes/arrows/row-ends.ts'
import { detailsOf } from '../../shapes/details.ts'
import { formOf, hasRows } from '../../shapes/geo/forms.ts'
import { labelPartsOf } from '../../shapes/geo/label-parts.ts'
import { isArranging, layoutOf } from '../../shapes/layouts/members.ts'
import { numberOfCell } from '../../shapes/layouts/order.ts'
import { blocksOf, plainTextOf, textOfRuns, withoutSoftWraps, type TextRun } from '../../shapes/rich-text.ts'
import { richTextOf } from '../schema.ts'
import type { Entry } from './entry.ts'

/** Reads a record's type, texts and styles, under the names that `draw` gives them. */

export const typeOf = (shape: TLShape): string =>
  shape.type === 'geo' ? (formOf(shape) ?? shape.props.geo) : shape.type === 'draw' ? 'pen' : shape.type

const MARKDOWN = { code: '`', italic: '*', bold: '**', strike: '~~' }

function markdownOfRun({ text, marks }: TextRun): string {
  const [, before, core = '', after] = /^(\s*)(.*?)(\s*)$/s.exec(text)!
  const fences = Object.entries(MARKDOWN).flatMap(([mark, fence]) =>
    core && marks.includes(mark) ? fence : [],
  )
  const escaped = marks.includes('code') ? core : core.replace(/[\\`*_~[<&]/g, '\\$&')
  return before + fences.reduce((inner, fence) => fence + inner + fence, escaped) + after
}

/** A title's bold is no formatting of its own. */
function labelFields(richText: TLRichText, isTitle = false): Pick<Entry, 'text' | 'rich'> {
  const lines = blocksOf(richText).map(({ runs }) => runs)
  const isMarked = lines
    .flat()
    .some(({ marks }) => marks.some((mark) => mark in MARKDOWN && !(isTitle && mark === 'bold')))
  const rich = isMarked && lines.map((runs) => withoutSoftWraps(runs.map(markdownOfRun).join(''))).join('\n')
  return { text: plainTextOf(richText), ...(rich && { rich }) }
}

export function textFields(
  editor: Editor,
  shape: TLShape,
): Pick<Entry, 'text' | 'rich' | 'sub' | 'rows' | 'd'> {
  if (shape.type === 'geo') {
    const { main, sub, rows } = labelPartsOf(shape)
    return {
      ...labelFields(main, hasRows(formOf(shape))),
      ...(sub && { sub: textOfRuns(sub) }),
      ...(hasRows(formOf(shape)) && { rows: rows.map(textOfRuns) }),
      ...(formOf(shape) === 'path' && { d: detailsOf(shape).d }),
    }
  }
  const richText = richTextOf(shape)
  if (richText) return labelFields(richText)
  if (isCard(shape)) return { text: shape.props.text }
  switch (shape.type) {
    case 'frame':
      return { text: shape.props.name, ...(detailsOf(shape).frameSub && { sub: detailsOf(shape).frameSub }) }
    case 'image':
    case 'video':
      return { text: shape.props.altText }
    case 'bookmark': {
      const asset = shape.props.assetId ? editor.getAsset(shape.props.assetId) : undefined
      return { text: asset?.type === 'bookmark' ? asset.props.title : '' }
    }
    default:
      return { text: '' }
  }
}

/** tldraw's props, by the names that `draw` gives them. */
const STYLE_NAMES = Object.entries({
  color: 'color',
  fill: 'fill',
  dash: 'dash',
  size: 'size',
  font: 'font',
  align: 'align',
  textAlign: 'align',
})

/** The row that an end is on now: a name, or a line's number. `lostRow` names one that is gone. */
function rowFields(
  editor: Editor,
  arrow: TLArrowShape,
  terminal: ArrowEnd,
): Record<string, string | number | undefined> {
  const at = detailsOf(arrow)[AT[terminal]]
  const binding = at === undefined ? undefined : getArrowBindings(editor, arrow)[terminal]
  const target = binding && editor.getShape(binding.toId)
  if (!target) return {}
  if (rowHeight(editor, target, arrow, terminal) === undefined) return { lostRow: at }
  const { names = [at!] } = rowAt(editor, target, arrow, terminal) ?? {}
  const name = at!.includes(':') ? names.at(-1)! : names[0]!
  return { [AT[terminal]]: isCard(target) && /^-?\d+$/.test(name) ? Number(name) : name }
}

export function styleOf(editor: Editor, shape: TLShape, radians: number): Entry['style'] {
  const props = shape.props as Record<string, unknown>
  const {
    icon,
    frameDash,
    frameFill,
    headText,
    tailText,
    device,
    layout,
    columns,
    gap,
    span,
    grow,

    heading,
  } = detailsOf(shape)
  const isMember = isArranging(editor, shape.parentId)
  const fields = {
    ...Object.fromEntries(
      STYLE_NAMES.flatMap(([prop, name]) => (props[prop] ? [[name, String(props[prop])]] : [])),
    ),
    ...(shape.type === 'frame' && { dash: frameDash, fill: frameFill, device, layout }),
    ...(layoutOf(shape) && { columns: layout === 'grid' && columns }),
    ...(isMember && { span: span !== 1 && span, grow, heading }),
    ...(shape.type === 'arrow' && {
      ...{ head: headAt(shape, 'end'), tail: headAt(shape, 'start'), headText, tailText },
      ...rowFields(editor, shape, 'start'),
      ...rowFields(editor, shape, 'end'),
    }),
    icon,
    link: linkOf(shape),
    url: (shape.type === 'embed' || shape.type === 'bookmark') && shape.props.url,
    follows: isCard(shape) && String(shape.props.options.follows || ''),
    rotation: Math.round((radians * 180) / Math.PI) % 360,
    locked: shape.isLocked,
  }
  const numbers = { gap: layoutOf(shape) && gap, at: numberOfCell(shape, editor.getShape(shape.parentId)) }
  return Object.fromEntries([
    ...Object.entries(fields).filter(([, value]) => value),
    ...Object.entries(numbers).filter(([, value]) => value !== undefined),
  ]) as Entry['style']
}
