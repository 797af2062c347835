import { Fragment, type ReactNode } from 'react'
import type { CardBlock, CodeLine, ListItem, Span } from '../../cards/blocks.ts'
import { directionOf } from '../../cards/direction.ts'
import { ADVANCE, MEASURES, TYPE } from '../../cards/look.ts'
import { type Palette, TINT } from '../../cards/palette.ts'
import type { Size } from '../../shapes/geometry.ts'
import { levelsOf } from '../text/itemise.ts'
import { inlineSvg } from './inline-svg.tsx'
import { type Ink, setSpans, type LayoutBox } from './set-spans.tsx'

/** Typesets a card's blocks as SVG, to match cards/view/cards.css. Whatever overflows the card is left out. */

const { gap: GAP, itemGap, indent, boxPadding, cellX, cellY, codeX, codeY, bar } = MEASURES
const TICK = 16
const [LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK] = ['\u200e', '\u200f']

function stack<Part>(
  parts: Part[],
  room: number,
  gap: number,
  set: (part: Part, room: number) => LayoutBox,
): LayoutBox {
  const placed: { laidOut: LayoutBox; top: number }[] = []
  let h = 0
  for (const part of parts) {
    if (h > room) break
    const top = placed.length > 0 ? h + gap : 0
    const laidOut = set(part, room - top)
    placed.push({ laidOut, top })
    h = top + laidOut.h
  }
  return {
    h,
    draw: (x, y, ink) =>
      placed.map(({ laidOut, top }, i) => <Fragment key={i}>{laidOut.draw(x, y + top, ink)}</Fragment>),
  }
}

/** Adds a margin around a box, and optionally a background behind it. */
const inset = (
  laidOut: LayoutBox,
  [dx, dy]: [number, number],
  behind?: (x: number, y: number, h: number, ink: Ink) => ReactNode,
): LayoutBox => ({
  h: laidOut.h + 2 * dy,
  draw: (x, y, ink) => (
    <>
      {behind?.(x, y, laidOut.h + 2 * dy, ink)}
      {laidOut.draw(x + dx, y + dy, ink)}
    </>
  ),
})

const beside = (boxes: LayoutBox[]): LayoutBox => ({
  h: Math.max(0, ...boxes.map(({ h }) => h)),
  draw: (x, y, ink) => boxes.map((laidOut, i) => <Fragment key={i}>{laidOut.draw(x, y, ink)}</Fragment>),
})

function tickOf({ marker, isRadio }: ListItem, { palette }: Ink): ReactNode {
  if (isRadio)
    return (
      <>
        <circle cx={8} cy={8} r={7.5} fill="none" stroke={marker ? palette.blue : palette.quiet} />
        {marker && <circle cx={8} cy={8} r={4.8} fill={palette.blue} />}
      </>
    )
  return (
    <>
      <rect
        width={TICK}
        height={TICK}
        rx={3}
        fill={marker ? palette.blue : 'none'}
        stroke={marker ? 'none' : palette.quiet}
      />
      {marker && <path d="M4 8.5l3 3 5-7" fill="none" stroke={palette.paper} strokeWidth={2} />}
    </>
  )
}

function setItem(item: ListItem, { w, h: room }: Size, isRightToLeft: boolean): LayoutBox {
  const { marker, blocks } = item
  const body = inset(typeset(blocks, { w: w - indent, h: room }, itemGap), [isRightToLeft ? 0 : indent, 0])
  if (typeof marker !== 'string') {
    const left = isRightToLeft ? w - TICK - 2 : 2
    const draw: LayoutBox['draw'] = (x, y, ink) => (
      <g transform={`translate(${x + left} ${y + 4})`}>{tickOf(item, ink)}</g>
    )
    return beside([{ h: TYPE.prose[1], draw }, body])
  }
  // A long number reaches into the margin.
  const text = (isRightToLeft ? RIGHT_TO_LEFT_MARK : '') + marker
  const mark = setSpans([{ text, tone: 'quiet' }], 3 * indent, { type: TYPE.prose, align: 'end', room })
  return beside([inset(mark, [isRightToLeft ? w - indent + 6 : -2 * indent - 6, 0]), body])
}

function setLine({ spans, gutter, tint }: CodeLine, { w, h: room }: Size): LayoutBox {
  const options = { type: TYPE.code, all: { code: true }, room }
  const margin = gutter === undefined ? 0 : gutter.length * ADVANCE.mono * TYPE.code[0] + codeX
  // Code runs from the left, whatever its first word is.
  const lead = levelsOf(spans.map(({ text }) => text).join(''))?.base ? [{ text: LEFT_TO_RIGHT_MARK }] : []
  const parts = [
    setSpans([{ text: gutter ?? '', tone: 'quiet' }], w, options),
    inset(setSpans([...lead, ...spans], w - 2 * codeX - margin + 0.01, options), [margin, 0]),
  ]
  return inset(
    beside(parts),
    [codeX, 0],
    (x, y, h, { palette }) =>
      tint && <rect x={x} y={y} width={w} height={h} fill={palette[tint]} fillOpacity={TINT} />,
  )
}

function setTable({ columns, head, rows }: CardBlock & { type: 'table' }, { w, h }: Size): LayoutBox {
  const setRow = (cells: Span[][], room: number): LayoutBox => {
    const isHead = cells === head
    let left = 0
    const set = columns.map(({ share, align }, i) => {
      const cell = setSpans(cells[i] ?? [], share * w - 2 * cellX, {
        type: TYPE.cell,
        all: { bold: isHead },
        align,
        room,
      })
      return inset(cell, [(left += share * w) - share * w, 0])
    })
    return inset(beside(set), [cellX, cellY], (x, y, height, { palette }) => (
      <>
        {isHead && <rect x={x} y={y} width={w} height={height} fill={palette.wash} />}
        <rect x={x} y={y + height - 1} width={w} height={1} fill={palette.edge} />
      </>
    ))
  }
  return stack([head, ...rows], h, 0, setRow)
}

function setBox(box: CardBlock & { type: 'box' }, { w, h: room }: Size): LayoutBox {
  const { look, blocks, tone } = box
  if (look === 'quote') {
    const isRightToLeft = directionOf(box) === 'rtl'
    return inset(
      typeset(blocks, { w: w - MEASURES.padding, h: room }),
      [isRightToLeft ? 0 : MEASURES.padding, 0],
      (x, y, h, { palette }) => (
        <rect x={isRightToLeft ? x + w - 3 : x} y={y} width={3} height={h} fill={palette[tone ?? 'edge']} />
      ),
    )
  }
  // Code has padding of its own.
  const padding = blocks.length === 1 && blocks[0]!.type === 'code' ? 0 : boxPadding
  const inner = typeset(blocks, { w: w - 2 * padding, h: room }, itemGap)
  if (look === 'button') {
    const colorsIn = (palette: Palette): [fill: string, text: string] =>
      tone ? [palette[tone], palette.paper] : [palette.accent, palette.onAccent]
    const label: LayoutBox = {
      h: inner.h,
      draw: (x, y, ink) => <g fill={colorsIn(ink.palette)[1]}>{inner.draw(x, y, ink)}</g>,
    }
    return inset(label, [padding, padding], (x, y, h, { palette }) => (
      <rect {...{ x, y, width: w, height: h, rx: 6 }} fill={colorsIn(palette)[0]} />
    ))
  }
  // A border is inside its box.
  const edge = look === 'outlined' || look === 'field' ? 0.5 : 0
  return inset(inner, [padding, padding], (x, y, h, { palette }) => (
    <rect
      {...{ x: x + edge, y: y + edge, width: w - 2 * edge, height: h - 2 * edge, rx: 6 }}
      fill={palette[tone ?? (look === 'filled' ? 'wash' : 'paper')]}
      fillOpacity={tone && TINT}
      stroke={look === 'outlined' ? palette.edge : look === 'field' ? palette.quiet : undefined}
    />
  ))
}

function setBlock(block: CardBlock, room: Size): LayoutBox {
  const { w, h } = room
  switch (block.type) {
    case 'text': {
      const { size = 'prose' } = block
      return setSpans(block.spans, w, {
        type: TYPE[size],
        all: { bold: size.startsWith('h') },
        align: block.align,
        room: h,
      })
    }
    case 'group':
      return typeset(block.blocks, room, itemGap)
    case 'list': {
      const isRightToLeft = directionOf(block) === 'rtl'
      return stack(block.items, h, itemGap, (item, left) => setItem(item, { w, h: left }, isRightToLeft))
    }
    case 'box':
      return setBox(block, room)
    case 'code':
      return inset(
        stack(block.lines, h, 0, (line, left) => setLine(line, { w, h: left })),
        [0, codeY],
      )
    case 'table':
      return setTable(block, room)
    case 'columns': {
      const step = (w + GAP) / block.columns.length
      return beside(
        block.columns.map((blocks, i) => inset(typeset(blocks, { w: step - GAP, h }), [i * step, 0])),
      )
    }
    case 'rule':
      return {
        h: 1,
        draw: (x, y, { palette }) => <rect x={x} y={y} width={w} height={1} fill={palette.edge} />,
      }
    case 'bar':
      return {
        h: bar,
        draw: (x, y, { palette }) =>
          [1, block.value].map((share, i) => (
            <rect
              key={i}
              x={x}
              y={y}
              width={share * w}
              height={bar}
              rx={bar / 2}
              fill={palette[i ? block.tone : 'edge']}
            />
          )),
      }
    case 'image': {
      const fit = block.fit === 'cover' ? 'xMidYMid slice' : 'xMidYMin meet'
      return {
        h: block.h,
        draw: (x, y) => (
          <image href={block.src} x={x} y={y} width={w} height={block.h} preserveAspectRatio={fit} />
        ),
      }
    }
    case 'svg': {
      const scale = Math.min(1, w / block.w)
      return {
        h: block.h * scale,
        draw: (x, y, ink) => (
          <g transform={`translate(${x + (w - block.w * scale) / 2} ${y}) scale(${scale})`}>
            {inlineSvg(block, ink)}
          </g>
        ),
      }
    }
  }
}

export const typeset = (blocks: CardBlock[], { w, h }: Size, gap = GAP): LayoutBox =>
  stack(blocks, h, gap, (block, left) => setBlock(block, { w: Math.max(1, w), h: left }))
