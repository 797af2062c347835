import type { Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import type { Editor } from 'tldraw'

/** Screen pixels kept clear round the caret, for the menu above and the toolbar below. */
const MARGIN = { x: 24, top: 64, bottom: 88 }

const pastEnds = (value: number, least: number, most: number): number =>
  Math.min(0, value - least) + Math.max(0, value - most)

/** Pans the canvas to the caret when a key takes it out of the window, as it can in a tall card. */
export const followingCaret = (editor: Editor): Extension =>
  EditorView.updateListener.of(({ view, transactions }) => {
    if (!transactions.some(({ scrollIntoView }) => scrollIntoView)) return
    // After the card's own scrolling.
    requestAnimationFrame(() => {
      const caret = view.dom.isConnected && view.coordsAtPos(view.state.selection.main.head)
      if (!caret) return
      const screen = editor.getViewportScreenBounds()
      const dx = pastEnds(caret.left, screen.minX + MARGIN.x, screen.maxX - MARGIN.x)
      const dy = pastEnds(caret.top, screen.minY + MARGIN.top, screen.maxY - MARGIN.bottom)
      const { x, y, z } = editor.getCamera()
      if (dx || dy) editor.setCamera({ x: x - dx / z, y: y - dy / z, z })
    })
  })
