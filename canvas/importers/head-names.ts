import type { Head } from '../../protocol/vocabulary.ts'

/** Other programs' names for our arrowheads. The first for a head is the one that an export writes. */

export const EXCALIDRAW_HEADS: Record<string, Head> = {
  ...{
    arrow: 'arrow',
    bar: 'bar',
    circle: 'dot',
    dot: 'dot',
    circle_outline: 'dot',
    triangle: 'triangle',
    triangle_outline: 'hollow-triangle',
  },
  ...{
    diamond: 'diamond',
    diamond_outline: 'hollow-diamond',
    crowfoot_one: 'one',
    crowfoot_many: 'many',
    crowfoot_one_or_many: 'one-many',
  },
}

export const DRAWIO_HEADS: Record<string, Head> = {
  ...{
    none: 'none',
    open: 'arrow',
    block: 'triangle',
    oval: 'dot',
    diamond: 'diamond',
    box: 'square',
    dash: 'bar',
    cross: 'cross',
  },
  ...{
    ERmandOne: 'one',
    ERmany: 'many',
    ERzeroToOne: 'zero-one',
    ERzeroToMany: 'zero-many',
    ERoneToMany: 'one-many',
  },
  ...{ ERone: 'one', blockThin: 'triangle', diamondThin: 'diamond', circle: 'dot' },
}
