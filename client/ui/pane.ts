import {
  atom,
  computed,
  createTLCurrentUser,
  getUserPreferences,
  setUserPreferences,
  type TLUserPreferences,
} from 'tldraw'

/** Settings from the URL that apply only to this tab or iframe: `?theme=light|dark|auto` and `?embed`. */

type Scheme = TLUserPreferences['colorScheme']

const SCHEMES = new Map<unknown, Scheme>([
  ['light', 'light'],
  ['dark', 'dark'],
  ['auto', 'system'],
])
const asked = new URLSearchParams(location.search)
const ownScheme = atom('scheme of this pane', SCHEMES.get(asked.get('theme')))

export const isEmbedded = asked.has('embed')

/** The person, with this pane's theme in place of the one that their tabs share. */
export const paneUser = createTLCurrentUser({
  userPreferences: computed('preferences in this pane', () => {
    const shared = getUserPreferences()
    return { ...shared, colorScheme: ownScheme.get() ?? shared.colorScheme }
  }),
  setUserPreferences(preferences) {
    if (!ownScheme.get()) return setUserPreferences(preferences)
    ownScheme.set(preferences.colorScheme ?? 'system')
    setUserPreferences({ ...preferences, colorScheme: getUserPreferences().colorScheme })
  },
})

/** Carries `?theme` and `?embed` over to every page that this pane navigates to. */
export function keepPaneSettings(): void {
  const kept = [...asked].filter(([name]) => name === 'theme' || name === 'embed')
  window.navigation?.addEventListener('navigate', (event) => {
    const url = new URL(event.destination.url)
    const missing = kept.filter(([name]) => !url.searchParams.has(name))
    const isOurPage = url.origin === location.origin && !url.pathname.startsWith('/api/')
    if (
      missing.length === 0 ||
      !isOurPage ||
      event.navigationType !== 'push' ||
      event.destination.sameDocument
    )
      return
    for (const [name, value] of missing) url.searchParams.set(name, value)
    event.preventDefault()
    location.assign(url)
  })
}
