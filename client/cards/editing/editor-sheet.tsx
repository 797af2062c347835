import { type ReactNode, useSyncExternalStore } from 'react'
import { createPortal } from 'react-dom'
import { useEditor } from 'tldraw'

/** A phone, upright or on its side. A card on the canvas is there either cut off or too small to type in. */
export const needsSheet = (): boolean =>
  matchMedia('(width < 640px), (pointer: coarse) and (height < 480px)').matches

function onViewportChange(react: () => void): () => void {
  const listening = new AbortController()
  for (const event of ['resize', 'scroll']) visualViewport?.addEventListener(event, react, listening)
  return () => listening.abort()
}

/** Fills the screen, down to the on-screen keyboard. */
export function EditorSheet({ children }: { children: ReactNode }): ReactNode {
  const editor = useEditor()
  const top = useSyncExternalStore(onViewportChange, () => visualViewport?.offsetTop)
  const height = useSyncExternalStore(onViewportChange, () => visualViewport?.height)
  return createPortal(
    <div className="card card-full-page card-sheet" style={{ top, height }}>
      {children}
    </div>,
    editor.getContainer(),
  )
}
