import { globSync, readFileSync } from 'node:fs'
import { getDisplayValues } from 'tldraw'
import { describe, expect, test } from 'vitest'
import { configFor } from '../../cards/chart/style.ts'
import { contrastOf, mix } from '../../cards/contrast.ts'
import { variablesOf } from '../../cards/mermaid/theme-variables.ts'
import { modeOf, paletteOf, TINT } from '../../cards/palette.ts'
import { themeVariablesOf } from '../../client/ui/theme-variables.ts'
import { THEME_NAMES, THEMES } from '../../protocol/themes.ts'
import { COLORS, FILLS } from '../../protocol/vocabulary.ts'
import { canvasThemeOf, textColorOf } from '../../shapes/canvas-theme.ts'
import { bandOpacityOf, canvasLetteringOf, geoLetteringOf, textLookOf } from '../../shapes/label-colors.ts'
import { shapeUtilsWith } from '../../shapes/shape-utils.ts'

type Pair = [what: string, text: string, background: string]

const TONES = ['quiet', 'blue', 'green', 'red', 'orange', 'violet', 'teal']

const illegible = (pairs: Pair[], least = 4.5) =>
  pairs
    .filter(([, text, background]) => !(contrastOf(text, background) >= least))
    .map((pair) => pair.join(' '))
const onEach = (what: string, text: string, backgrounds: string[], opacity = 1): Pair[] =>
  backgrounds.map((background) => [what, mix(background, text, opacity), background])

/** Each rule of our style sheets that sets both a text colour and a plain background. */
const RULES = globSync('{client,cards}/**/*.css', { exclude: ['client/chat/*'] }).flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/([^{}]+)\{([^{}]+)\}/g)].flatMap(([, selector, body]) => {
    const [text, background] = ['color', 'background(?:-color)?'].map(
      (name) => new RegExp(`\\s${name}: (#\\w+|white|var\\(--[\\w-]+\\));`).exec(body)?.[1],
    )
    return text && background ? [[`${file} ${selector.trim()}`, text, background] as Pair] : []
  }),
)

test("contrast is WCAG's ratio", () => {
  expect(contrastOf('black', 'white')).toBeCloseTo(21)
  expect(contrastOf('#767676', 'white')).toBeCloseTo(4.54)
  expect(contrastOf('#777777', 'white')).toBeCloseTo(4.48)
})

describe.each(THEME_NAMES)('%s meets WCAG AA', (theme) => {
  const palette = paletteOf(theme)
  const least = THEMES[theme].contrast

  test('on the canvas', () => {
    const editor = { getCurrentTheme: () => canvasThemeOf(theme), getColorMode: () => modeOf(theme) }
    const utils = Object.fromEntries(
      shapeUtilsWith(() => undefined).map((Util) => [Util.type, new Util(editor)]),
    )
    const lookOf = (type: string, props: object) =>
      getDisplayValues(utils[type], { type, meta: {}, props: { ...utils[type].getDefaultProps(), ...props } })
    const colors = canvasThemeOf(theme).colors[modeOf(theme)]
    const behind = [
      colors.background,
      ...COLORS.map((color) => lookOf('frame', { color }).showColorsFillColor),
      ...COLORS.map((color) => lookOf('geo', { color, fill: 'solid' }).fillColor),
    ]
    const pairs = onEach('a second line', colors.text, behind, canvasLetteringOf(colors).quiet)
    for (const color of COLORS) {
      const frame = lookOf('frame', { color })
      const { outline } = textLookOf(colors, color)
      pairs.push(
        ...onEach(`${color} text`, lookOf('text', { color }).color, outline ? [outline] : behind),
        ...onEach(`${color} arrow label`, lookOf('arrow', { labelColor: color }).labelColor, behind),
        ...onEach(`${color} frame title in a picture`, textColorOf(colors, color), behind),
        [`${color} frame title`, frame.showColorsHeadingTextColor, frame.showColorsHeadingFillColor],
      )
      for (const labelColor of COLORS) {
        const note = lookOf('note', { color, labelColor })
        pairs.push([`${labelColor} on a ${color} note`, note.labelColor, note.noteBackgroundColor])
        for (const fill of FILLS) {
          const style = { color, labelColor, fill }
          const look = lookOf('geo', style)
          const what = `${labelColor} on ${color} ${fill}`
          // With no fill, the shape's own colour makes no difference to what is behind its label.
          const unfilled = color === 'black' ? behind : [colors.background]
          const fills =
            fill === 'none'
              ? unfilled
              : fill === 'pattern'
                ? [colors.solid, look.fillColor]
                : [look.fillColor]
          pairs.push(
            ...onEach(what, look.labelColor, fills),
            ...onEach(`quiet ${what}`, look.labelColor, fills, geoLetteringOf(colors, style).quiet),
            [`title ${what}`, look.labelColor, mix(fills[0], look.strokeColor, bandOpacityOf(colors, style))],
          )
        }
      }
    }
    expect(illegible(pairs)).toEqual([])
  })

  test('on cards, in code and in charts', () => {
    const { paper, wash } = palette
    const tints = TONES.flatMap((tone) => [paper, wash].map((under) => mix(under, palette[tone], TINT)))
    const { title, axis, legend, header, text } = configFor(theme, [], 400)
    const inCharts = [axis, legend, header].flatMap(({ labelColor, titleColor }) => [labelColor, titleColor])
    const pairs = [
      ...['text', ...TONES].flatMap((tone) => onEach(tone, palette[tone], [paper, wash, ...tints])),
      ...[...inCharts, title.color, title.subtitleColor, text.color].flatMap((color) =>
        onEach('chart', color, [paper]),
      ),
      ...onEach('button', palette.onAccent, [palette.accent]),
    ]
    expect(illegible(pairs, least)).toEqual([])
  })

  test('in the colours that Mermaid is given', () => {
    const given = variablesOf(theme)
    const names = [
      ...['background', 'mainBkg', 'secondaryColor', 'tertiaryColor'].map((fill) => ['textColor', fill]),
      ...Array.from({ length: 12 }, (_, i) => [
        ['pieSectionTextColor', `pie${i + 1}`],
        [`cScaleLabel${i}`, `cScale${i}`],
        [`gitBranchLabel${i}`, `git${i}`],
      ]).flat(),
    ]
    expect(illegible(names.map(([text, fill]) => [fill, given[text], given[fill]]))).toEqual([])
  })

  test('on our screens', () => {
    const variables = themeVariablesOf(theme)
    const valueOf = (css: string) => variables[/--[\w-]+/.exec(css)?.[0]] ?? css
    const plain = ['--tl-color-background', '--tl-color-panel', '--tl-color-low'].map(valueOf)
    const shaded = plain.map((surface) => mix(surface, modeOf(theme) === 'dark' ? 'white' : 'black', 0.1))
    const surfaces = [...plain, ...shaded, valueOf('--raised'), valueOf('--notice')]
    const texts = Object.keys(variables).filter((name) =>
      /^--(quiet|\w+(?<!card)-text|tl-color-(text(-\d)?|primary|danger))$/.test(name),
    )
    expect(
      illegible(
        texts.flatMap((name) => onEach(name, variables[name], surfaces)),
        least,
      ),
    ).toEqual([])

    // These backgrounds are see-through, or an agent's own colour.
    const rules = RULES.filter(([, , background]) => !/--color|--tl-color-muted/.test(background))
    expect(rules.length).toBeGreaterThan(20)
    const pairs: Pair[] = [
      ...rules,
      ['tool in use', '--tl-color-selected-contrast', '--tl-color-selected'],
      ['tooltip', '--tl-color-text-shadow', '--tl-color-tooltip'],
    ]
    expect(
      illegible(pairs.map(([what, text, background]) => [what, valueOf(text), valueOf(background)])),
    ).toEqual([])
  })
})
