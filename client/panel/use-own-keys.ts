import type { HTMLAttributes } from 'react'
import { useEditor } from 'tldraw'

const MOVES = /^(Arrow|Page|Home$|End$|Tab$| $)/

/**
 * Props that keep navigation keys and copying away from tldraw, for text and lists beside the canvas. With a
 * shape selected, tldraw would nudge it instead of scrolling, trap Tab, and copy the shape instead of the
 * selected text.
 */
export function useOwnKeys(): HTMLAttributes<HTMLElement> {
  const editor = useEditor()
  return {
    tabIndex: -1,
    onKeyDownCapture: (event) => MOVES.test(event.key) && editor.markEventAsHandled(event),
    onCopy(event) {
      if (event.currentTarget.contains(document.activeElement) && !getSelection()?.isCollapsed)
        event.stopPropagation()
    },
  }
}
