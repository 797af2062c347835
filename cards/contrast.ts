import { lab, rgb } from 'd3-color'

/** WCAG AA's least contrast for text, and for lines and icons. */
export const AA = { text: 4.5, graphics: 3 }

/** A colour with less contrast than this is all but its background's, and a shade of it would be an accident. */
const INVISIBLE = 1.2

function luminanceOf(css: string): number {
  const { r, g, b } = rgb(css)
  const linear = (byte: number): number =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4
  return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
}

export function contrastOf(one: string, other: string): number {
  const [a, b] = [luminanceOf(one) + 0.05, luminanceOf(other) + 0.05]
  return Math.max(a / b, b / a)
}

export const isDark = (css: string): boolean => contrastOf(css, 'white') > contrastOf(css, 'black')

/** `color` at this opacity over `background`. */
export function mix(background: string, color: string, opacity: number): string {
  const [under, over] = [rgb(background), rgb(color)]
  const channel = (name: 'r' | 'g' | 'b'): number => under[name] + (over[name] - under[name]) * opacity
  return rgb(channel('r'), channel('g'), channel('b')).formatHex()
}

/** The same hue, with `by` more of Lab's lightness, which runs from 0 to 100. */
export function lightened(color: string, by: number): string {
  const { l, a, b } = lab(color)
  return lab(l + by, a, b).formatHex()
}

/** Like `mix`, but on a light background it keeps the colour's own hue. Blue that is mixed into cream comes out grey. */
export function tintOf(background: string, color: string, opacity: number): string {
  const mixed = mix(background, color, opacity)
  if (isDark(background)) return mixed
  const { a, b } = lab(color)
  return lab(lab(mixed).l, a * opacity, b * opacity).formatHex()
}

/** The least share, from 0 to 1, that is enough. It is 1 if none is. */
function leastShare(isEnough: (share: number) => boolean): number {
  if (isEnough(0)) return 0
  let [low, high] = [0, 1]
  while (high - low > 0.005) {
    const middle = (low + high) / 2
    if (isEnough(middle)) high = middle
    else low = middle
  }
  return high
}

/** Every shape asks as it is drawn, and the themes have few colours. */
function remembered<Answer>(
  work: (backgrounds: string[], color: string, amount: number) => Answer,
): typeof work {
  const answers = new Map<string, Answer>()
  return (...given) => {
    const key = given.join()
    if (!answers.has(key)) answers.set(key, work(...given))
    return answers.get(key)!
  }
}

const madeLegible = remembered((backgrounds, color, least) => {
  const worstFor = (ink: string): number => Math.min(...backgrounds.map((each) => contrastOf(each, ink)))
  if (worstFor(color) >= least) return color
  const pole = worstFor('white') > worstFor('black') ? '#ffffff' : '#000000'
  if (contrastOf(backgrounds[0]!, pole) < INVISIBLE * contrastOf(color, pole)) return pole
  const towardsPole = (share: number): string => mix(color, pole, share)
  return towardsPole(leastShare((share) => worstFor(towardsPole(share)) >= least))
})

/**
 * `color`, made just dark or light enough to be read on each of these backgrounds. If it is lost in the
 * first, or on the wrong side of it, it becomes black or white.
 */
export const legibleOn = (backgrounds: string[], color: string, least = AA.text): string =>
  madeLegible(backgrounds, color, least)

/** The opacity at which text is as near to `wanted` as leaves it legible on each of these backgrounds. */
export const legibleOpacity = remembered((backgrounds, color, wanted) => {
  const opacity = (share: number): number => Math.ceil(100 * (wanted + (1 - wanted) * share)) / 100
  const isLegible = (share: number): boolean =>
    backgrounds.every((each) => contrastOf(each, mix(each, color, opacity(share))) >= AA.text)
  return opacity(leastShare(isLegible))
})
