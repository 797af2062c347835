import { LIMITS } from '../../protocol/limits.ts'
import { sortedBy } from '../../protocol/lists.ts'
import { isGeoType } from '../../protocol/vocabulary.ts'
import { area, center, contains, grown, type Rect, union } from '../../shapes/geometry.ts'
import type { Alignment, ForeignPage, Item } from './foreign-drawing.ts'

/** In pixels: how far a text may stick out of its box, and be from the box's edge or middle to count as aligned there. */
const SLACK = { out: 6, aligned: 36 }

function alignmentOf(text: Rect, box: Rect, axis: 'x' | 'y'): Alignment | undefined {
  const extent = axis === 'x' ? 'w' : 'h'
  const offsets: [Alignment, number][] = [
    ['middle', Math.abs(center(text)[axis] - center(box)[axis]) / 2],
    ['start', text[axis] - box[axis]],
    ['end', box[axis] + box[extent] - text[axis] - text[extent]],
  ]
  const [alignment, offset] = sortedBy(offsets, ([, each]) => Math.abs(each))[0]!
  return offset <= Math.max(SLACK.aligned, 0.1 * box[extent]) ? alignment : undefined
}

/** People often lay a text on a box without joining them. It becomes the box's label, if that leaves it about where it is. */
export function withLooseLabelsAdopted(page: ForeignPage): ForeignPage {
  if (page.items.length > LIMITS.pageShapes) return page
  const boxes = sortedBy(
    page.items.filter(({ type, rotation }) => isGeoType(type) && !rotation),
    area,
  )
  const others = page.items.filter(({ type }) => type !== 'group')
  const contents = Map.groupBy(others, (item) =>
    boxes.find((box) => box !== item && area(box) > area(item) && contains(grown(box, SLACK.out), item)),
  )
  const adopted = new Map<string | undefined, string>()
  const labelled = new Map<Item, Item>()
  for (const [box, inside] of contents) {
    const texts = sortedBy(
      inside.filter(({ type, rotation }) => type === 'text' && !rotation),
      ({ y }) => y,
    )
    const [first] = texts
    if (!box || !first || box.label.length > 0) continue
    const isOneBlock = texts.every((text, i) => {
      const gap = i === 0 ? 0 : text.y - texts[i - 1]!.y - texts[i - 1]!.h
      return Math.abs(gap) < first.fontSize && Math.abs(text.fontSize - first.fontSize) < 1
    })
    const [align, verticalAlign] = [alignmentOf(union(texts), box, 'x'), alignmentOf(union(texts), box, 'y')]
    const isAlone = inside.length === texts.length
    if (!isOneBlock || !(isAlone || (align && verticalAlign))) continue
    const { fontSize, font, ink, link } = first
    labelled.set(box, {
      ...box,
      label: texts.flatMap(({ label }) => label),
      fontSize,
      font,
      ink,
      link: box.link ?? link,
      align,
      verticalAlign,
    })
    for (const { id } of texts) adopted.set(id, box.id)
  }
  return {
    ...page,
    items: page.items.filter(({ id }) => !adopted.has(id)).map((item) => labelled.get(item) ?? item),
    connectors: page.connectors.map((each) => ({
      ...each,
      from: adopted.get(each.from) ?? each.from,
      to: adopted.get(each.to) ?? each.to,
    })),
  }
}
