import type { ReactElement } from 'react'
import { type CardBlock, text } from '../../cards/blocks.ts'
import type { Setting } from '../../cards/kind.ts'
import { loadKind } from '../../cards/load-kind.ts'
import { MEASURES, roomIn, TYPE } from '../../cards/look.ts'
import { paletteOf } from '../../cards/palette.ts'
import { type CardShape, kindNameOf, labelOf } from '../../cards/record.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import type { Theme } from '../../protocol/themes.ts'
import { clip } from '../../protocol/wording.ts'
import type { GlyphBudget } from '../render/glyph-budget.ts'
import { BAR_OPACITY } from '../render/label.tsx'
import { setSpans } from './set-spans.tsx'
import { typeset } from './typeset.tsx'

/** What a picture of a card needs beyond its record. `text` is its whole text, if that is not in the record. */
export type CardExtras = Omit<Setting, 'room' | 'theme' | 'lines'> & { text?: string }

const { header, padding, radius, codeY } = MEASURES
const MORE = 26

async function contentsOf(
  { type, props }: CardShape,
  { text: whole = props.text, ...extras }: CardExtras,
  theme: Theme,
): Promise<{ blocks: CardBlock[]; isFlush: boolean }> {
  const kind = await loadKind(type)
  const { isFlush = false } = kind
  const setting = {
    ...extras,
    theme,
    room: roomIn(props, isFlush),
    lines: Math.ceil(props.h / TYPE.small[1]),
  }
  try {
    return { blocks: await kind.blocks({ ...props, text: whole }, setting), isFlush }
  } catch (error) {
    const message = error instanceof Error ? clip(error.message, 400) : ''
    return {
      blocks: [text('This card cannot be shown', { bold: true, tone: 'red' }), text(message)],
      isFlush: false,
    }
  }
}

/** The middle of each line of a diff card, with its comments between them. */
export async function lineHeightsOf(shape: CardShape, extras: CardExtras): Promise<number[]> {
  const room = { w: shape.props.w, h: Infinity }
  let y = header
  const take = (block: CardBlock, less = 0): number => {
    const top = y
    y += typeset([block], room, 0).h - less
    return top
  }
  return (await contentsOf(shape, extras, 'light')).blocks.flatMap((block) => {
    if (block.type !== 'code') return (take(block), [])
    y += codeY
    const heights = block.lines.flatMap((line) => {
      const top = take({ type: 'code', lines: [line] }, 2 * codeY)
      return line.key ? top + TYPE.code[1] / 2 : []
    })
    y += codeY
    return heights
  })
}

/** Draws a card in its own coordinate space. */
export async function cardPicture(
  shape: CardShape,
  extras: CardExtras,
  theme: Theme,
  glyphBudget: GlyphBudget,
): Promise<ReactElement> {
  const { w, h } = shape.props
  const { blocks, isFlush } = await contentsOf(shape, extras, theme)
  const isUncaptured = !extras.image || extras.image.isStale
  if (isUncaptured && (await loadKind(shape.type)).needsBrowser?.(shape.props, extras))
    glyphBudget.omissions.add('browser')
  const palette = paletteOf(theme)
  const ink = { palette, glyphBudget }
  const room = roomIn(shape.props, isFlush)
  const margin = isFlush ? 0 : padding
  const body = typeset(blocks, { ...room, h: room.h + margin }, isFlush ? 0 : undefined)

  const small = { type: TYPE.small, all: { tone: 'quiet' as const }, room: 0 }
  const kindName = setSpans([{ text: kindNameOf(shape) }], w - 2 * padding, {
    ...small,
    align: 'end',
  })
  const setTitle = (words: string): ReturnType<typeof setSpans> =>
    setSpans([{ text: words }], 100_000, { type: TYPE.title, all: { bold: true }, align: 'left', room: 0 })
  let words = labelOf(shape).replace(/\s/g, ' ')
  while (words.length > 2 && setTitle(words).w > w - 3 * padding - kindName.w)
    words = clip(words, Math.floor(words.length * 0.9))

  const bars = new Map<string, string[]>()
  const id = `card-${fingerprint(shape.id)}`
  return (
    <g fill={palette.text}>
      <clipPath id={id}>
        <rect width={w} height={h} rx={radius} />
      </clipPath>
      <g clipPath={`url(#${id})`}>
        <rect width={w} height={h} fill={palette.paper} />
        {body.draw(margin, header + margin, { ...ink, bars })}
        {Array.from(bars, ([color, parts]) => (
          <path key={color} d={parts.join('')} fill={color} fillOpacity={BAR_OPACITY} />
        ))}
        <rect width={w} height={header} fill={palette.wash} />
        <rect y={header - 1} width={w} height={1} fill={palette.edge} />
        {setTitle(words).draw(padding, (header - TYPE.title[1]) / 2, ink)}
        {kindName.draw(padding, (header - TYPE.small[1]) / 2, ink)}
        {body.h > room.h + margin + 1 && h > header + 2 * MORE && (
          <>
            <rect y={h - MORE} width={w} height={MORE} fill={palette.wash} />
            {setSpans([{ text: 'More below' }], w, { ...small, align: 'center' }).draw(0, h - MORE + 4, ink)}
          </>
        )}
      </g>
      <rect
        x={0.5}
        y={0.5}
        width={Math.max(0, w - 1)}
        height={Math.max(0, h - 1)}
        rx={radius}
        fill="none"
        stroke={palette.edge}
      />
    </g>
  )
}
