import { PALETTES, type Theme } from '../look.ts'
import type { Spec } from './spec.ts'
import { textWidth } from '../text-width.ts'

const LABEL = 12
const HEADING = 13
/** About what a y axis takes of a chart's width. */
const AXIS_ROOM = 70

/** The card's tones are for text. Filled areas want lighter ones, which are also easier to tell apart. */
const SERIES: Record<Theme, string[]> = {
  light: [
    '#3b78d8',
    '#ee8b2c',
    '#1f9e8f',
    '#d9484f',
    '#8b5cd6',
    '#7aa82e',
    '#d765a8',
    '#d9b01c',
    '#8c6a4f',
    '#7d8791',
  ],
  dark: [
    '#6ea8fe',
    '#f5a855',
    '#4cc9b9',
    '#f47f84',
    '#b794f4',
    '#a3cf5a',
    '#ee94cb',
    '#ead055',
    '#bd9a7c',
    '#a3acb5',
  ],
}
const RAMPS: Record<Theme, string[]> = {
  light: ['#dbe8fa', '#3b78d8', '#123a78'],
  dark: ['#243754', '#4a86e0', '#cfe2ff'],
}

/** The defaults under a spec's own `config`. `labels` are those along its x axis, in a view `w` wide. */
export function configFor(theme: Theme, labels: string[], w: number): Spec {
  const { text, quiet, edge, paper } = PALETTES[theme]
  const [color] = SERIES[theme]
  const lettering = {
    labelColor: quiet,
    labelFontSize: LABEL,
    titleColor: text,
    titleFontSize: HEADING,
    titleFontWeight: 500,
  }
  const isCrowded = labels.some((label) => (textWidth(label, LABEL) + 8) * labels.length > w - AXIS_ROOM)
  return {
    font: "'IBM Plex Sans', sans-serif",
    background: 'transparent',
    padding: 2,
    aria: false,
    view: { stroke: null },
    title: {
      color: text,
      subtitleColor: quiet,
      fontSize: 14,
      subtitleFontSize: LABEL,
      fontWeight: 600,
      anchor: 'start',
      offset: 12,
    },
    axis: {
      ...lettering,
      domainColor: edge,
      tickColor: edge,
      gridColor: edge,
      gridOpacity: 0.6,
      labelPadding: 6,
      titlePadding: 10,
      labelLimit: 160,
    },
    axisY: { domain: false, ticks: false },
    axisQuantitative: { tickCount: 6 },
    axisTemporal: { grid: false, tickCount: 6, labelSeparation: 8 },
    axisDiscrete: { ticks: false, labelOverlap: 'greedy' },
    axisXDiscrete: isCrowded ? { labelAngle: -40, labelOverlap: labels.length > w / 18 } : { labelAngle: 0 },
    legend: { ...lettering, labelColor: text, labelLimit: 140, symbolLimit: 16, rowPadding: 4 },
    header: { ...lettering, labelColor: text, labelFontSize: HEADING },
    range: {
      category: SERIES[theme],
      ramp: RAMPS[theme],
      heatmap: RAMPS[theme],
      ordinal: { scheme: RAMPS[theme] },
    },
    scale: { barBandPaddingInner: 0.25 },
    mark: { color },
    line: { strokeWidth: 2.5, strokeJoin: 'round', strokeCap: 'round' },
    point: { filled: true, size: 60 },
    circle: { size: 60 },
    arc: { stroke: paper, strokeWidth: 1.5 },
    rule: { color: quiet },
    text: { color: text, fontSize: LABEL },
    boxplot: { median: { color: paper } },
  }
}
