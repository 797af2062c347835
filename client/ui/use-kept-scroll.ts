import { useEffect } from 'react'
import { remember, remembered, useEntry } from '../remembered.ts'

/** Browsers restore only the window's scroll position, and only to content that is there already. */
export function useKeptScroll(scroller: HTMLElement | null): void {
  const entry = useEntry()
  useEffect(() => {
    if (!scroller) return undefined
    const wanted = remembered<number>('scroll') ?? 0
    let isRestoring = true
    const restore = (): void => {
      if (!isRestoring) return
      scroller.scrollTo({ top: wanted })
      isRestoring = scroller.scrollTop < wanted - 1
    }
    const growth = new ResizeObserver(restore)
    for (const content of scroller.children) growth.observe(content)
    restore()
    const listening = new AbortController()
    const options = { signal: listening.signal, passive: true }
    for (const event of ['wheel', 'pointerdown', 'keydown'])
      addEventListener(event, () => (isRestoring = false), options)
    scroller.addEventListener('scroll', () => isRestoring || remember('scroll', scroller.scrollTop), options)
    return () => (growth.disconnect(), listening.abort())
  }, [scroller, entry])
}
