import { color as parseColor } from 'd3-color'
import { colorOfHex } from '../../protocol/repair/words.ts'
import type { Color, Direction } from '../../protocol/vocabulary.ts'

/** Mermaid's CSS and directions in tldraw's terms. */

export const DIRECTIONS: Record<string, Direction> = {
  TB: 'down',
  TD: 'down',
  BT: 'up',
  LR: 'right',
  RL: 'left',
}

/** A shape's fill is already a tint of its colour, and the outlines of these light colours are faint. */
const STRONGER: Partial<Record<Color, Color>> = {
  'light-violet': 'violet',
  'light-green': 'green',
  'light-red': 'red',
}

export function colorOf(css: string | undefined): Color | undefined {
  const parsed = css ? parseColor(css.replace('!important', '')) : null
  if (!parsed || parsed.opacity === 0) return undefined
  const near = colorOfHex(parsed.formatHex())
  return near && (STRONGER[near] ?? near)
}

export interface Look {
  color?: Color
  dash?: 'dashed' | 'dotted'
  isThick: boolean
  /** Styled to zero width, as an invisible junction is. */
  isInvisible: boolean
}

/** Later declarations win. A shape takes its fill's hue, or its outline's where the fill has none. */
export function lookOf(...declarations: (string[] | string | undefined)[]): Look {
  const css = new Map(
    declarations
      .flatMap((group) => group ?? [])
      .flatMap((declaration) => declaration.split(';'))
      .map((declaration) => declaration.split(':').map((part) => part.trim()) as [string, string]),
  )
  const [fill, stroke] = [colorOf(css.get('fill')), colorOf(css.get('stroke'))]
  const isHue = (color: Color | undefined): boolean => !!color && !['white', 'grey', 'black'].includes(color)
  const dashes = parseFloat(css.get('stroke-dasharray') ?? '0')
  return {
    color: [fill, stroke].find(isHue) ?? ((fill ?? stroke) === 'grey' ? 'grey' : undefined),
    dash: dashes > 0 ? (dashes <= 2 ? 'dotted' : 'dashed') : undefined,
    isThick: parseFloat(css.get('stroke-width') ?? '0') >= 3,
    isInvisible: parseFloat(css.get('width') ?? '1') === 0,
  }
}
