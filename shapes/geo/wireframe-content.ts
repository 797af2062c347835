import { sum } from '../../protocol/lists.ts'
import { detailsOf } from '../details.ts'
import { grown } from '../geometry.ts'
import { blocksOf } from '../rich-text.ts'
import { measureRuns, type Words } from '../words.tsx'
import { boxContent, labelSize } from './box-content.ts'
import { type Content, type Layout, NO_CONTENT } from './content.ts'

/** The parts of a wireframe that are more than a label in an outline. */

/** In pixels: the side of a checkbox's box, the space beside a tab's or a divider's text, and the height of tabs. */
const BOX = 20
const BESIDE = 12
const TABS = 44

/** Any icon goes in its box, so `check` ticks it. */
export function checkboxContent(layout: Layout): Content {
  const { icon, ...others } = layout.shape.meta
  const box = { x: 1, y: (layout.h - BOX) / 2, w: BOX, h: BOX }
  return {
    ...boxContent({ ...layout, shape: { ...layout.shape, meta: others } }),
    icons: icon && detailsOf(layout.shape).icon ? [{ name: String(icon), box: grown(box, -1) }] : [],
    lines: [{ d: `M${box.x} ${box.y}h${BOX}v${BOX}h${-BOX}Z`, width: 2 }],
  }
}

/** A cross, which leaves its label clear. */
export function placeholderContent(layout: Layout): Content {
  const content = boxContent(layout)
  const { w, h } = layout
  const taken = Math.max(content.label.h, ...content.icons.map(({ box }) => box.h))
  const share = taken > 0 ? Math.max(0, 0.5 - (taken / 2 + BESIDE) / h) : 0.5
  const [dx, dy] = [w * share, h * share]
  const d = `M0 0l${dx} ${dy}M${w} 0l${-dx} ${dy}M0 ${h}l${dx} ${-dy}M${w} ${h}l${-dx} ${-dy}`
  return { ...content, lines: [{ d, width: 1 }] }
}

export function dividerContent(layout: Layout): Content {
  const { w, h } = layout
  const text = labelSize(layout, w).w
  const length = text > 0 ? Math.max(0, (w - text) / 2 - BESIDE) : w / 2
  return {
    ...boxContent(layout),
    lines: [{ d: `M0 ${h / 2}h${length}M${w} ${h / 2}h${-length}`, width: 1.5 }],
  }
}

/** Each line of its text is a tab. The one in bold is open, or else the first. */
export function tabsContent({ editor, parts, font, w }: Layout): Content {
  const tabs = [blocksOf(parts.main)[0]?.runs ?? [], ...parts.rows].filter(({ length }) => length > 0)
  const sizes = tabs.map((runs) => measureRuns(editor, runs, font))
  const needed = sum(sizes.map((size) => size.w + 2 * BESIDE))
  const spare = Math.max(0, w - needed) / tabs.length
  const open = Math.max(
    0,
    tabs.findIndex((runs) => runs.some(({ marks }) => marks.includes('bold'))),
  )
  let x = 0
  const words = tabs.map((runs, i): Words => {
    const box = { x, y: (TABS - sizes[i]!.h) / 2, w: sizes[i]!.w + 2 * BESIDE + spare, h: sizes[i]!.h }
    x += box.w
    return { runs, box, font, align: 'center', isQuiet: i !== open }
  })
  const underlined = words[open]?.box
  return {
    ...NO_CONTENT,
    label: { x: 0, y: 0, w, h: 0 },
    align: 'center',
    mainHeight: 0,
    words,
    lines: [
      { d: `M0 ${TABS - 1}H${w}`, width: 1 },
      ...(underlined ? [{ d: `M${underlined.x} ${TABS - 2}h${underlined.w}`, width: 3 }] : []),
    ],
    needs: { w: needed, h: TABS },
  }
}
