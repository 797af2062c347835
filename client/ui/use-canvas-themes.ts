import { type TLThemes, useValue } from 'tldraw'
import { canvasThemeOf } from '../../shapes/canvas-theme.ts'
import { FONTS } from '../text/fallback-fonts.ts'
import { theme } from './theme.ts'

/** For `Tldraw`'s `themes`: this pane's theme, as the only one. */
export const useCanvasThemes = (): Partial<TLThemes> =>
  useValue('canvas themes', () => ({ default: { ...canvasThemeOf(theme.get()), fonts: FONTS } }), [])
