import type { HTMLAttributes } from 'react'
import { useEditor } from 'tldraw'

const MOVES = /^(Arrow|Page|Home$|End$|Tab$| $)/

/**
 * For text and lists beside the canvas. While a shape is selected, tldraw would nudge it in place of scrolling,
 * keep the Tab key, and copy the shape in place of the selected words.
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
