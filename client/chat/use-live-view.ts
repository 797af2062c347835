import { useEffect, useRef, useState } from 'react'
import { type BoardView, VIEW_TOOL } from '../../protocol/apps.ts'
import { sleep } from '../sleep.ts'
import { callTool, Refusal } from './host.ts'

export interface LiveView extends BoardView {
  /** The page as a data URL. As an image it can run nothing, and its fonts need no permission from the host. */
  picture: string
}

interface Wanted {
  board: string
  page?: string
  theme: 'light' | 'dark'
  isActive: boolean
}

/** Milliseconds between two pictures, while someone drags a shape. */
const PACE = 400
const RETRY = 3000

/** Follows a board through tool calls, each of which waits for its next change. */
export function useLiveView({ board, page, theme, isActive }: Wanted): {
  view?: LiveView
  fault?: Error
  retry(): void
} {
  const [view, setView] = useState<LiveView>()
  const [fault, setFault] = useState<Error>()
  const held = useRef<{ id?: string; key?: string; style?: string }>({})
  const isRefused = fault instanceof Refusal

  useEffect(() => {
    if (!isActive || isRefused) return undefined
    const life = new AbortController()
    const { signal } = life
    async function follow(): Promise<void> {
      for (let seen: string | undefined; !signal.aborted; await sleep(PACE)) {
        try {
          // Prefer the id, since a title stops working once the board is renamed.
          const { id = board, key, style = '' } = held.current
          const args = { board: id, page, theme, seen, fonts: key }
          const { view: next } = (await callTool(VIEW_TOOL, args, signal)) as { view?: BoardView }
          if (signal.aborted) return
          setFault(undefined)
          if (!next) continue
          seen = next.version
          held.current = { id: next.id, key: next.fonts.key, style: next.fonts.style ?? style }
          const svg = next.svg.replace('>', () => `>${held.current.style}`)
          setView({ ...next, picture: `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}` })
        } catch (error) {
          if (signal.aborted) return
          setFault(error as Error)
          seen = undefined
          await sleep(RETRY)
        }
      }
    }
    void follow()
    return () => life.abort()
  }, [board, page, theme, isActive, isRefused])

  return { view, fault, retry: () => setFault(undefined) }
}

/** A long chat has many views, and only those on screen follow their boards. */
export function useIsOnScreen(): boolean {
  const [isInView, setIsInView] = useState(true)
  const [isHidden, setIsHidden] = useState(document.hidden)
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInView(entries.at(-1)!.isIntersecting))
    observer.observe(document.documentElement)
    const onChange = (): void => setIsHidden(document.hidden)
    document.addEventListener('visibilitychange', onChange)
    return () => {
      observer.disconnect()
      document.removeEventListener('visibilitychange', onChange)
    }
  }, [])
  return isInView && !isHidden
}
