/** The styles that `draw` gives unless told otherwise. `scene` omits them from its text. */
export const DEFAULT_STYLES = {
  geo: { color: 'black', fill: 'solid', dash: 'solid', size: 'm', font: 'sans', align: 'middle' },
  text: { color: 'black', size: 'm', font: 'sans', align: 'start' },
  note: { color: 'yellow', size: 's', font: 'sans', align: 'middle' },
  frame: { color: 'black' },
  line: { color: 'black', dash: 'solid', size: 's' },
  pen: { color: 'black', fill: 'none', dash: 'draw', size: 'm' },
  arrow: {
    color: 'black',
    fill: 'none',
    dash: 'solid',
    size: 's',
    font: 'sans',
    head: 'arrow',
    tail: 'none',
  },
  group: {},
  image: {},
} as const

export type Kind = keyof typeof DEFAULT_STYLES

/** New frames cycle through these, and new shapes take their frame's, so that a diagram's parts stand apart. */
export const FRAME_COLORS = [
  'blue',
  'violet',
  'green',
  'orange',
  'light-blue',
  'light-violet',
  'light-green',
] as const
