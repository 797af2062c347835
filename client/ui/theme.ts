import {
  atom,
  computed,
  createTLCurrentUser,
  getUserPreferences,
  localStorageAtom,
  react,
  setUserPreferences,
} from 'tldraw'
import { modeOf } from '../../cards/palette.ts'
import { isTheme, type Theme, THEME_NAMES, THEMES } from '../../protocol/themes.ts'
import { askedTheme } from './pane.ts'
import { themeVariablesOf } from './theme-variables.ts'

export type ThemeChoice = Theme | 'system'

export const THEME_CHOICES = (['system', ...THEME_NAMES] as const).map((choice) => ({
  choice,
  label: choice[0]!.toUpperCase() + choice.slice(1),
}))

const choiceIn = (name: unknown): ThemeChoice | undefined =>
  isTheme(name) ? name : name === 'system' || name === 'auto' ? 'system' : undefined

const prefersDark = matchMedia('(prefers-color-scheme: dark)')
const isSystemDark = atom('system is dark', prefersDark.matches)
prefersDark.addEventListener('change', ({ matches }) => isSystemDark.set(matches))

const [ofPerson] = localStorageAtom<unknown>('drawroom theme', null)
const ofPane = atom('theme of this pane', choiceIn(askedTheme))

export const chosenTheme = computed(
  'chosen theme',
  (): ThemeChoice => ofPane.get() ?? choiceIn(ofPerson.get()) ?? getUserPreferences().colorScheme ?? 'system',
)

/** A pane that has a theme of its own keeps the choice to itself. Otherwise it holds for all the person's tabs. */
export function chooseTheme(choice: ThemeChoice): void {
  if (ofPane.get()) ofPane.set(choice)
  else ofPerson.set(choice)
}

export const theme = computed('theme', (): Theme => {
  const choice = chosenTheme.get()
  return choice !== 'system' ? choice : isSystemDark.get() ? 'dark' : 'light'
})

/** The person as tldraw sees them: its colour scheme is the theme's mode, and its dark mode key chooses a theme. */
export const themedUser = createTLCurrentUser({
  userPreferences: computed('preferences in this pane', () => ({
    ...getUserPreferences(),
    colorScheme: modeOf(theme.get()),
  })),
  setUserPreferences({ colorScheme, ...preferences }) {
    if (colorScheme && colorScheme !== modeOf(theme.get())) chooseTheme(colorScheme)
    setUserPreferences({ ...preferences, colorScheme: getUserPreferences().colorScheme })
  },
})

/** Keeps the page's CSS variables those of the theme. */
export function applyTheme(): void {
  const styleSheet = new CSSStyleSheet()
  document.adoptedStyleSheets.push(styleSheet)
  react('apply theme', () => {
    const name = theme.get()
    const variables = Object.entries(themeVariablesOf(name)).map(([key, value]) => `${key}: ${value};`)
    styleSheet.replaceSync(`
      :root { color-scheme: ${modeOf(name)}; background: ${THEMES[name].canvas} }
      .tl-container { ${variables.join('')} }`)
  })
}
