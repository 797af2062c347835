import { useState } from 'react'
import { uniqueId } from 'tldraw'

/**
 * Values that belong to one entry of the browser's history, so that Back and a reload find them, and a fresh visit
 * does not. The entry holds only an id: browsers limit how often it may be rewritten, and ignore that as a page unloads.
 */

export interface EntryState {
  entry?: string
  /** The entry before it is this page, without what has just been opened over it. */
  isOverlay?: boolean
}

export const entryState = (): EntryState => (history.state as EntryState | null) ?? {}

function keyOf(name: string): string {
  if (!entryState().entry) history.replaceState({ ...entryState(), entry: uniqueId() }, '')
  return `drawroom ${entryState().entry} ${name}`
}

/** Storage may be full, or denied to a frame. The place is then simply not kept. */
function ifAllowed<Result>(access: () => Result): Result | undefined {
  try {
    return access()
  } catch {
    return undefined
  }
}

export const remember = (name: string, value: unknown): void =>
  ifAllowed(() => sessionStorage.setItem(keyOf(name), JSON.stringify(value)))

export const remembered = <Value>(name: string): Value | undefined =>
  ifAllowed(() => JSON.parse(sessionStorage.getItem(keyOf(name)) ?? '') as Value)

export function useRemembered<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => remembered<Value>(name) ?? initial)
  return [value, (next) => (remember(name, next), setValue(next))]
}
