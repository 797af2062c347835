import { type TLGeoShape, toRichText } from '@tldraw/tlschema'
import { clip } from '../protocol/wording.ts'
import { type CardShape, labelOf } from './record.ts'

/** tldraw's small monospaced label: its padding, and the size of a character. */
const LABEL = { padding: 32, w: 10.8, h: 24 }
const WIDE = /[^\0-\u10ff]/g

/** As much as fits, so that stock tldraw need not grow the rectangle. */
function previewOf(card: CardShape): string {
  const { w, h, summary, text } = card.props
  const columns = Math.max(2, Math.floor((w - LABEL.padding) / LABEL.w) - 1)
  const rows = Math.min(200, Math.max(1, Math.floor((h - LABEL.padding) / LABEL.h)))
  return [labelOf(card), ...(text || summary).replaceAll('\t', '  ').split('\n')]
    .slice(0, rows)
    .map((line) => clip(line, line.match(WIDE) ? Math.ceil(columns / 2) : columns))
    .join('\n')
}

/** A card as stock tldraw can show it. */
export function rectangleFor(card: CardShape): TLGeoShape {
  const { w, h } = card.props
  return {
    ...card,
    type: 'geo',
    props: {
      ...{ geo: 'rectangle', w, h, growY: 0, scale: 1, url: '', flipX: false, flipY: false },
      ...{ color: 'grey', labelColor: 'black', fill: 'semi', dash: 'solid' },
      ...{
        size: 's',
        font: 'mono',
        align: 'start',
        verticalAlign: 'start',
        richText: toRichText(previewOf(card)),
      },
    },
  } as TLGeoShape
}
