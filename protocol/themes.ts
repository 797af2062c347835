export const HUES = ['red', 'orange', 'yellow', 'green', 'teal', 'blue', 'violet'] as const
export type Hue = (typeof HUES)[number]

/** All of a theme's other colours are derived from these, and made legible on what is behind them. */
export interface ThemeColors {
  canvas: string
  /** Behind cards, menus and dialogs. */
  panel: string
  ink: string
  /** Of main buttons and the selection. */
  accent: string
  /** In the order of `HUES`. */
  hues: [string, string, string, string, string, string, string]
  /** The least contrast of text on cards and screens, if it is to be more than WCAG AA asks. */
  contrast?: number
}

// prettier-ignore
const COLORS = {
  light: {
    canvas: '#f9fafb', panel: '#ffffff', ink: '#1d1d1d', accent: '#1d68d4',
    hues: ['#d9484f', '#ee8b2c', '#d9b01c', '#4c9f45', '#1f9e9e', '#3b78d8', '#8b5cd6'],
  },
  dark: {
    canvas: '#101011', panel: '#202025', ink: '#f2f2f2', accent: '#2a6fdb',
    hues: ['#f47f84', '#f5a855', '#ead055', '#7fd07a', '#4cc9c9', '#6ea8fe', '#b794f4'],
  },
  paper: {
    canvas: '#f5eddc', panel: '#fdf8ec', ink: '#33291d', accent: '#9a4a1f',
    hues: ['#b23b32', '#c2661f', '#b98f1a', '#55803a', '#2f8078', '#3a629c', '#80508f'],
  },
  blueprint: {
    canvas: '#0f3468', panel: '#0b2850', ink: '#f2f8ff', accent: '#ffd76b',
    hues: ['#ff9088', '#ffb270', '#ffe27a', '#7fe0a0', '#6fe3e0', '#85bcff', '#cfa8ff'],
  },
  contrast: {
    canvas: '#ffffff', panel: '#ffffff', ink: '#000000', accent: '#0030c0', contrast: 7,
    hues: ['#b00014', '#a84400', '#7a6200', '#00621f', '#00606b', '#0030c0', '#7010b0'],
  },
  mint: {
    canvas: '#e9f6ef', panel: '#f9fefb', ink: '#14302a', accent: '#0b7358',
    hues: ['#d1454f', '#d9722b', '#c29a12', '#2c8f4e', '#12909a', '#2f72c4', '#8558c8'],
  },
  rose: {
    canvas: '#fbeef0', panel: '#fffafb', ink: '#3a2230', accent: '#b02a63',
    hues: ['#cf3558', '#d96c3a', '#c4951f', '#45895c', '#2a8a96', '#4f68c4', '#9550b8'],
  },
  dusk: {
    canvas: '#1b1730', panel: '#272242', ink: '#eee9ff', accent: '#c3a6ff',
    hues: ['#ff7f9c', '#ffa36e', '#f5d576', '#7ddba3', '#66d4dc', '#82a4ff', '#c792f5'],
  },
  chalk: {
    canvas: '#20332b', panel: '#182721', ink: '#f3f1e6', accent: '#f0dd8a',
    hues: ['#f5968f', '#f5b77f', '#f0dd8a', '#9fdb94', '#86d9cf', '#94bff5', '#cfabee'],
  },
} satisfies Record<string, ThemeColors>

export type Theme = keyof typeof COLORS
export const THEMES: Record<Theme, ThemeColors> = COLORS
export const THEME_NAMES = Object.keys(THEMES) as [Theme, ...Theme[]]

export const isTheme = (name: unknown): name is Theme => THEME_NAMES.includes(name as Theme)
