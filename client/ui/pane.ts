/** Settings from the URL that apply only to this tab or iframe: `?theme` and `?embed`. */

const asked = new URLSearchParams(location.search)

export const isEmbedded = asked.has('embed')
export const askedTheme = asked.get('theme')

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
