import {
  Box,
  type Editor,
  getDisplayValues,
  type TextShapeUtil,
  type TLGeoShape,
  type TLRichText,
  type TLShape,
  type TLTextShape,
} from 'tldraw'
import { isCard } from '../../cards/record.ts'
import { sortedBy } from '../../protocol/lists.ts'
import { detailsOf } from '../details.ts'
import { contentOf, fontOf, hasContent } from '../geo/content-of.ts'
import { PADDING } from '../geo/content.ts'
import { FORM_DEFINITIONS, formOf, hasRows, sizeFactorsOf } from '../geo/forms.ts'
import type { Point, Rect, Size } from '../geometry.ts'
import { plainTextOf } from '../rich-text.ts'
import { type Font, measureRich, measureRuns, runsOf } from '../words.tsx'
import type { Item } from './item.ts'

/** How each kind of shape takes a slot. */

/** Receives a shape's place in its parent, and its size if it stretches. */
export type Write = (shape: TLShape, at: Point, size?: Partial<Size>) => void

/** These would look wrong in other proportions. */
const RIGID_FORMS = new Set(['person', 'phone', 'icon', 'path'])

/** The size that a shape had before a layout stretched it. */
export function ownSizeOf(shape: TLShape, now: Size): Size {
  const { from = now, to = now } = detailsOf(shape).stretched ?? {}
  const side = (name: 'w' | 'h'): number => (Math.abs(now[name] - to[name]) < 0.5 ? from[name] : now[name])
  return { w: side('w'), h: side('h') }
}

function longestWordIn(editor: Editor, richText: TLRichText, font: Font): number {
  const words = sortedBy(plainTextOf(richText).split(/\s+/), ({ length }) => -length).slice(0, 3)
  return Math.max(...words.map((word) => measureRuns(editor, runsOf(word), font).w))
}

function rigidItem(editor: Editor, shape: TLShape, write: Write): Item {
  const { corners } = editor.getShapeGeometry(shape).bounds
  const { x, y, w, h } = Box.FromPoints(editor.getShapeLocalTransform(shape).applyToPoints(corners))
  return {
    shape,
    w,
    least: w,
    heightAt: () => h,
    place: (slot) =>
      write(shape, {
        x: shape.x - x + slot.x + (slot.w - w) / 2,
        y: shape.y - y + slot.y + (slot.h - h) / 2,
      }),
  }
}

function boxItem(editor: Editor, shape: TLGeoShape, write: Write): Item {
  const { scale, richText } = shape.props
  const own = ownSizeOf(shape, shape.props)
  const font = fontOf(editor, shape)
  const form = formOf(shape)
  const needsAt = (w: number): Size => {
    if (hasContent(shape)) return contentOf(editor, { ...shape, props: { ...shape.props, w } }).needs
    const text = plainTextOf(richText) && measureRich(editor, richText, font, w / scale - 2 * PADDING)
    return { w: 2 * PADDING, h: text ? text.h + 2 * PADDING : 0 }
  }
  const least = Math.ceil(
    (needsAt(own.w).w + (hasRows(form) ? 0 : longestWordIn(editor, richText, font) + 2)) * scale,
  )
  const heightAt = (w: number): number => Math.max(hasRows(form) ? 1 : own.h, Math.ceil(needsAt(w).h * scale))
  const keepsHeight = hasRows(form) || FORM_DEFINITIONS[form!]?.isOneHeight
  return {
    shape,
    w: own.w,
    least: Math.min(own.w, least),
    heightAt,
    place(slot) {
      const h = keepsHeight ? heightAt(slot.w) : slot.h
      write(shape, { x: slot.x, y: slot.y + (hasRows(form) ? 0 : (slot.h - h) / 2) }, { w: slot.w, h })
    },
  }
}

/** A text wraps if its slot is too narrow. A heading sits in the middle of its column or row. */
function textItem(editor: Editor, shape: TLTextShape, write: Write): Item {
  const { scale, richText, textAlign, autoSize } = shape.props
  const { fontFamily, fontSize, lineHeight } = getDisplayValues(
    editor.getShapeUtil<TextShapeUtil>('text'),
    shape,
  )
  const font = { fontFamily, fontSize, lineHeight }
  const { bounds } = editor.getShapeGeometry(shape)
  // One that sized itself before a layout wrapped it has no width of its own.
  const own = ownSizeOf(shape, { w: shape.props.w, h: 0 }).w
  const w = autoSize ? bounds.w : (own || measureRich(editor, richText, font).w + 2) * scale
  const heightAt = (width: number): number =>
    width >= w && autoSize
      ? bounds.h
      : measureRich(editor, richText, font, Math.min(w, width) / scale).h * scale
  return {
    shape,
    w,
    least: Math.min(w, (longestWordIn(editor, richText, font) + 2) * scale),
    heightAt,
    place(slot) {
      const width = Math.min(w, slot.w)
      const x = slot.x + (slot.w - width) * { start: 0, middle: 0.5, end: 1 }[textAlign] - bounds.x
      const at = { x, y: slot.y + (slot.h - heightAt(width)) / 2 }
      write(shape, at, width < w || !autoSize ? { w: width / scale } : undefined)
    },
  }
}

/** For a card, which keeps its height, and a frame that arranges nothing. `title` is the room above it. */
function growingItem(shape: TLShape, now: Size, title: number, write: Write): Item {
  const { w, h } = ownSizeOf(shape, now)
  const isFrame = shape.type === 'frame'
  return {
    shape,
    w,
    least: w,
    heightAt: () => title + (isFrame ? h : now.h),
    place: (slot: Rect) =>
      write(shape, { x: slot.x, y: slot.y + title }, { w: slot.w, ...(isFrame && { h: slot.h - title }) }),
  }
}

export function leafItem(editor: Editor, shape: TLShape, title: number, write: Write): Item {
  if (shape.rotation !== 0 || shape.isLocked) return rigidItem(editor, shape, write)
  if (shape.type === 'text') return textItem(editor, shape, write)
  if (shape.type === 'frame' || isCard(shape)) return growingItem(shape, shape.props, title, write)
  const type = shape.type === 'geo' ? (formOf(shape) ?? shape.props.geo) : undefined
  const isBox = type && !RIGID_FORMS.has(type) && sizeFactorsOf(type).every((factor) => factor <= 1.1)
  return isBox ? boxItem(editor, shape as TLGeoShape, write) : rigidItem(editor, shape, write)
}
