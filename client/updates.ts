/** Reloads a tab that was opened before a deploy, once it can no longer work with the server. */

/** Each stores work that a reload would lose. */
export const beforeReload = new Set<() => Promise<void>>()

/** The build names a page's script after its content and that of all its chunks. */
const buildOf = (page: Document): string | null | undefined =>
  page.querySelector('script[type=module][src]')?.getAttribute('src')

/** Returns, without reloading, unless the server has another build. It reloads once for each pair of builds, so a stale cache makes no loop. */
export async function reloadIfOutdated(): Promise<void> {
  const response = await fetch('/', { cache: 'no-store' })
  const latest = response.ok && buildOf(new DOMParser().parseFromString(await response.text(), 'text/html'))
  if (!latest || latest === buildOf(document)) return
  const step = `drawroom update ${buildOf(document)} ${latest}`
  try {
    if (sessionStorage.getItem(step)) return
    await Promise.all([...beforeReload].map((store) => store()))
    sessionStorage.setItem(step, 'tried')
  } catch {
    // Without storage, a reload could lose edits or repeat.
    return
  }
  location.reload()
  await new Promise(() => {})
}

/** Vite sends this event when an `import()` fails. That may also be for want of a network, and the tab then stays. */
export function reloadOnMissingChunk(): void {
  addEventListener('vite:preloadError', () => void reloadIfOutdated().catch(() => {}))
}
