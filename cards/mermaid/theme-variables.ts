import type { Theme } from '../../protocol/themes.ts'
import { legibleOn, mix, tintOf } from '../contrast.ts'
import { huesOf, modeOf, paletteOf } from '../palette.ts'

const ORDER = ['blue', 'orange', 'green', 'violet', 'red', 'teal'] as const
/** More than AA asks, since some kinds of diagram lighten or darken the colours that they are given. */
const SCALE_CONTRAST = 6.5

const all = (names: string, color: string): Record<string, string> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, color]))

/** A theme as Mermaid's `themeVariables`. Text is the card's, on tints; or the paper's colour, on tones. */
export function variablesOf(theme: Theme): Record<string, unknown> {
  const palette = paletteOf(theme)
  const { paper, wash, edge, text, quiet } = palette
  const hues = huesOf(theme)
  const darkMode = modeOf(theme) === 'dark'
  const tint = (color: string): string => tintOf(paper, color, 0.2)
  const numbered = [...ORDER, ...ORDER].flatMap((hue, i) => {
    const isRepeat = i >= ORDER.length
    const tone = isRepeat ? mix(palette[hue], text, 0.45) : palette[hue]
    const fill = mix(paper, legibleOn([text], hues[hue], SCALE_CONTRAST), isRepeat ? 0.6 : 1)
    return Object.entries({
      ...all(`venn${i + 1} git${i} cScalePeer${i} cScaleInv${i}`, tone),
      ...all(`cScale${i} fillType${i}`, fill),
      [`pie${i + 1}`]: darkMode ? tone : fill,
      [`cScaleLabel${i}`]: text,
      [`gitBranchLabel${i}`]: paper,
    })
  })
  return {
    ...Object.fromEntries(numbered),
    ...all('background pieStrokeColor pieOuterStrokeColor', paper),
    ...all(
      'textColor titleColor primaryTextColor secondaryTextColor tertiaryTextColor commitLabelColor',
      text,
    ),
    ...all(
      'tertiaryColor clusterBkg edgeLabelBackground relationLabelBackground commitLabelBackground',
      wash,
    ),
    ...all('primaryColor mainBkg', tint(hues.blue)),
    ...all('primaryBorderColor nodeBorder', hues.blue),
    secondaryColor: tint(hues.orange),
    clusterBorder: edge,
    lineColor: quiet,
    pieSectionTextColor: darkMode ? paper : text,
    pieOpacity: '1',
    radar: { graticuleColor: quiet, graticuleOpacity: 0.05 },
    xyChart: {
      ...all('titleColor xAxisLabelColor xAxisTitleColor yAxisLabelColor yAxisTitleColor', text),
      ...all('xAxisTickColor xAxisLineColor yAxisTickColor yAxisLineColor', quiet),
      backgroundColor: paper,
      plotColorPalette: ORDER.map((hue) => hues[hue]).join(),
    },
    // In dark mode a kanban darkens its columns, where it would lighten them.
    darkMode,
  }
}
