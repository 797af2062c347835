import { useLayoutEffect } from 'react'
import { type Editor, useEditor, Vec } from 'tldraw'

/** Screen pixels that are kept to the left of the drawing, and above it for the menu. */
const MARGIN = { x: 24, y: 72 }

function slide(editor: Editor, by: Vec): void {
  const { x, y, z } = editor.getCamera()
  if (by.len() > 0 && !editor.getInstanceState().followingUserId)
    editor.setCamera({ x: x + by.x / z, y: y + by.y / z, z })
}

/**
 * The canvas gives up room to the panel. It slides to keep its centre, but never so far that the start of the
 * selection, or else of the drawing, leaves the view. It slides back when the panel closes.
 */
export function useRoomForPanel(isOpen: boolean): void {
  const editor = useEditor()
  useLayoutEffect(() => {
    const whole = editor.getViewportScreenBounds().size
    editor.updateViewportScreenBounds(editor.getContainer())
    if (!isOpen) return undefined
    const by = Vec.Sub(whole, editor.getViewportScreenBounds().size).div(2)
    const content = editor.getSelectionPageBounds() ?? editor.getCurrentPageBounds()
    // An agent's first drawing starts at the origin.
    const start = editor.pageToViewport(content?.point ?? { x: 0, y: 0 })
    for (const axis of ['x', 'y'] as const)
      if (start[axis] >= 0) by[axis] = Math.min(by[axis], Math.max(0, start[axis] - MARGIN[axis]))
    slide(editor, Vec.Neg(by))
    return () => void (editor.isDisposed || slide(editor, by))
  }, [editor, isOpen])
}
