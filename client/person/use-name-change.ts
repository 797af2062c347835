import { useEffect } from 'react'
import { getUserPreferences, react } from 'tldraw'
import { personName, updatePreferences } from './preferences.ts'

/**
 * Calls back when the person may have finished changing their name, here or in another tab. tldraw
 * stores the name at each keystroke, so a change made in a field counts once they leave it.
 */
export function useNameChange(onSettled: () => void): void {
  useEffect(() => {
    const settle = (): void => {
      if (getUserPreferences().name !== personName()) updatePreferences({ name: personName() })
      onSettled()
    }
    const listening = new AbortController()
    for (const type of ['focusout', 'pointerdown'])
      document.addEventListener(type, settle, { capture: true, signal: listening.signal })
    const stop = react('name change', () => {
      personName()
      if (!(document.activeElement instanceof HTMLInputElement)) queueMicrotask(onSettled)
    })
    return () => {
      listening.abort()
      stop()
    }
  }, [onSettled])
}
