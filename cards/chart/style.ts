import type { Theme } from '../../protocol/themes.ts'
import { mix } from '../contrast.ts'
import { huesOf, paletteOf } from '../palette.ts'
import type { Spec } from './spec.ts'
import { textWidth } from '../text-width.ts'

const LABEL = 12
const HEADING = 13
/** About what a y axis takes of a chart's width. */
const AXIS_ROOM = 70

/** The card's tones are for text. Filled areas take the hues themselves, which are easier to tell apart. */
function seriesOf(theme: Theme): string[] {
  const { red, orange, yellow, green, teal, blue, violet } = huesOf(theme)
  const { text, paper } = paletteOf(theme)
  const grey = mix(paper, text, 0.55)
  const [pink, brown] = [mix(mix(red, violet, 0.4), 'white', 0.3), mix(orange, grey, 0.6)]
  return [blue, orange, teal, red, violet, green, pink, yellow, brown, grey]
}

/** The defaults under a spec's own `config`. `labels` are those along its x axis, in a view `w` wide. */
export function configFor(theme: Theme, labels: string[], w: number): Spec {
  const { text, quiet, edge, paper } = paletteOf(theme)
  const series = seriesOf(theme)
  const [color] = series
  const ramp = [mix(paper, color!, 0.18), color, mix(color!, text, 0.6)]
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
      category: series,
      ramp,
      heatmap: ramp,
      ordinal: { scheme: ramp },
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
