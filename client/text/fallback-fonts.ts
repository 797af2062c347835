import { DEFAULT_THEME, type Editor, type TLThemes } from 'tldraw'
import { checked } from '../../protocol/client.ts'
import { FALLBACK_FAMILY } from '../../protocol/fonts.ts'

const FALLBACKS = [FALLBACK_FAMILY.text, FALLBACK_FAMILY.emoji]

/** Ours go between tldraw's own family and the generic one that ends its list. */
const withFallbacks = (families: string): string =>
  families.replace(/,(?=[^,]*$)/, `, ${FALLBACKS.join(', ')},`)

const fonts = Object.entries(DEFAULT_THEME.fonts).map(
  ([name, font]) => [name, { ...font, fontFamily: withFallbacks(font.fontFamily) }] as const,
)

/** tldraw's theme, with the fonts that the server measures other scripts in. */
export const THEMES: Partial<TLThemes> = {
  default: { ...DEFAULT_THEME, fonts: { ...DEFAULT_THEME.fonts, ...Object.fromEntries(fonts) } },
}

/**
 * The sheet is adopted rather than linked. For a picture, tldraw embeds every face of each family that
 * the linked sheets have, and these have hundreds.
 */
const sheet = new CSSStyleSheet()
document.adoptedStyleSheets.push(sheet)

async function declareFaces(): Promise<void> {
  if (sheet.cssRules.length > 0) return
  const response = await fetch('/fonts/fallback.css').then(checked)
  await sheet.replace(await response.text())
}

/** Lets the browser fetch a fallback when some text needs it, and then has that text measured again. */
export function loadFallbacksOnNeed(editor: Editor): () => void {
  // Code within a label takes its font from a variable.
  for (const [name, { fontFamily }] of fonts)
    editor.getContainer().style.setProperty(`--tl-font-${name}`, fontFamily)

  // tldraw tracks only the fonts that it loads itself, but every measurement depends on the theme.
  const measureAgain = (): void => void editor.updateTheme({ ...editor.getCurrentTheme() })
  const onLoaded = ({ fontfaces }: FontFaceSetLoadEvent): void => {
    if (fontfaces.some(({ family }) => FALLBACKS.includes(family))) measureAgain()
  }
  // Without the sheet, the system's fonts stand in.
  declareFaces().then(measureAgain, () => {})
  document.fonts.addEventListener('loadingdone', onLoaded)
  return () => document.fonts.removeEventListener('loadingdone', onLoaded)
}
