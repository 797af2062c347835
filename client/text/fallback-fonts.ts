import { DEFAULT_THEME, type Editor, type TLTheme } from 'tldraw'
import { checked } from '../../protocol/client.ts'
import { FALLBACK_FAMILY } from '../../protocol/fonts.ts'

const FALLBACKS = [FALLBACK_FAMILY.text, FALLBACK_FAMILY.emoji]

/** Inserts our fallback fonts before the generic family at the end of a font list. */
const withFallbacks = (families: string): string =>
  families.replace(/,(?=[^,]*$)/, `, ${FALLBACKS.join(', ')},`)

const fonts = Object.entries(DEFAULT_THEME.fonts).map(
  ([name, font]) => [name, { ...font, fontFamily: withFallbacks(font.fontFamily) }] as const,
)

/** tldraw's fonts, plus the fallbacks that the server uses to measure other writing systems. */
export const FONTS: TLTheme['fonts'] = { ...DEFAULT_THEME.fonts, ...Object.fromEntries(fonts) }

/**
 * The sheet is adopted rather than linked. For a picture, tldraw embeds every face of each family that
 * the linked sheets have, and these have hundreds.
 */
const styleSheet = new CSSStyleSheet()
document.adoptedStyleSheets.push(styleSheet)

async function declareFaces(): Promise<void> {
  if (styleSheet.cssRules.length > 0) return
  const response = await fetch('/fonts/fallback.css').then(checked)
  await styleSheet.replace(await response.text())
}

const BEYOND_ASCII = /\P{ASCII}+/gu
const ANY_LOOK = {
  fontStyle: 'normal',
  fontWeight: 'normal',
  fontSize: 16,
  lineHeight: 1,
  maxWidth: null,
  padding: '0',
}

/**
 * A browser fetches a face only for text that it lays out, and shapes out of view are not laid out. One text for
 * each font is enough, where measuring every label would take seconds.
 */
function fetchFacesFor(editor: Editor): void {
  const labels = editor.getCurrentPageShapes().flatMap(({ props }) => ('richText' in props ? props : []))
  for (const [name, { fontFamily }] of fonts) {
    const texts = labels.filter(({ font }) => font === name).map(({ richText }) => richText)
    const runs = new Set(JSON.stringify(texts).match(BEYOND_ASCII))
    if (runs.size > 0) editor.textMeasure.measureText([...runs].join(' '), { ...ANY_LOOK, fontFamily })
  }
}

/** Lets the browser fetch a fallback when some text needs it, and then has that text measured again. */
export function loadFallbacksOnDemand(editor: Editor): () => void {
  // Code within a label takes its font from a variable.
  for (const [name, { fontFamily }] of fonts)
    editor.getContainer().style.setProperty(`--tl-font-${name}`, fontFamily)

  const onLoaded = ({ fontfaces }: FontFaceSetLoadEvent): void => {
    // Touch the theme to remeasure all text, since tldraw tracks only the fonts that it loads itself.
    if (fontfaces.some(({ family }) => FALLBACKS.includes(family)))
      editor.updateTheme({ ...editor.getCurrentTheme() })
  }
  // Without the sheet, the system's fonts stand in.
  declareFaces().then(
    () => editor.isDisposed || fetchFacesFor(editor),
    () => {},
  )
  document.fonts.addEventListener('loadingdone', onLoaded)
  return () => document.fonts.removeEventListener('loadingdone', onLoaded)
}
