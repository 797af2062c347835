import { atom, uniqueId, useValue } from 'tldraw'

/**
 * Values that belong to one entry of the browser's history, so that Back and a reload find them, and a fresh visit
 * does not. The entry holds only an id: browsers limit how often it may be rewritten, and ignore that as a page unloads.
 */

interface EntryState {
  entry?: string
  /** The entry before it is the same place, without what has been opened over it. */
  isOverlay?: boolean
}

export const entryState = (): EntryState => (history.state as EntryState | null) ?? {}

/** Storage may be full, or denied to a frame. A place is then kept only until the page is left. */
function ifAllowed<Result>(access: () => Result): Result | undefined {
  try {
    return access()
  } catch {
    return undefined
  }
}

function load(): { key: string; values: Record<string, unknown> } {
  if (!entryState().entry) history.replaceState({ entry: uniqueId() }, '')
  const key = `drawroom place ${entryState().entry}`
  return { key, values: ifAllowed(() => JSON.parse(sessionStorage[key]) as Record<string, unknown>) ?? {} }
}

const current = atom('history entry', load())
addEventListener('popstate', () => current.set(load()))

export function pushEntry(url: URL): void {
  history.pushState(null, '', url)
  current.set(load())
}

/** Changes when the person goes to another entry of this page. */
export const useEntry = (): string => useValue('entry', () => current.get().key, [])

export function remember(name: string, value: unknown): void {
  const { key, values } = current.update((entry) => ({
    ...entry,
    values: { ...entry.values, [name]: value },
  }))
  ifAllowed(() => sessionStorage.setItem(key, JSON.stringify(values)))
}

export const remembered = <Value>(name: string): Value | undefined =>
  current.get().values[name] as Value | undefined

export const useRemembered = <Value>(name: string): Value | undefined =>
  useValue(name, () => remembered<Value>(name), [name])

/** For a value that changes too often to store each time. The result stores it once more, and stops. */
export function rememberOnLeaving(name: string, read: () => unknown): () => void {
  const store = (): void => remember(name, read())
  const listening = new AbortController()
  // A phone may discard a hidden page without telling it.
  for (const event of ['pagehide', 'visibilitychange']) addEventListener(event, store, listening)
  return () => (store(), listening.abort())
}
