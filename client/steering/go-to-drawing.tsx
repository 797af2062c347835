import { type ReactNode, useEffect, useState } from 'react'
import { Box, type Editor, TldrawUiButton, TldrawUiButtonLabel, useEditor, useValue } from 'tldraw'
import { fitInView } from '../board/view.ts'
import { Icon } from '../ui/icon.tsx'
import { type Drawing, watchDrawings } from './watch-drawings.ts'

function isOutOfSight(editor: Editor, { page, boxes }: Drawing): boolean {
  if (page !== editor.getCurrentPageId()) return editor.getPage(page) !== undefined
  const viewport = editor.getViewportPageBounds()
  return !boxes.some((box) => viewport.collides(box))
}

/** Offers a button to go to what an agent drew out of view. An agent never moves a person's camera itself. */
export function GoToDrawing(): ReactNode {
  const editor = useEditor()
  const [drawing, setDrawing] = useState<Drawing>()
  const isOffered = useValue('is offered', () => !!drawing && isOutOfSight(editor, drawing), [
    editor,
    drawing,
  ])
  useEffect(() => watchDrawings(editor, (next) => isOutOfSight(editor, next) && setDrawing(next)), [editor])
  // Once it has been seen, looking away does not bring the offer back.
  if (drawing && !isOffered) setDrawing(undefined)
  if (!drawing || !isOffered) return null

  const go = (): void =>
    fitInView(
      editor.setCurrentPage(drawing.page),
      Box.Common(drawing.boxes),
      editor.options.animationMediumMs,
    )
  return (
    <div className="go-to-drawing" role="status">
      <TldrawUiButton type="low" onClick={go}>
        <Icon name="follow" />
        <TldrawUiButtonLabel>See what {drawing.agent} drew</TldrawUiButtonLabel>
      </TldrawUiButton>
      <TldrawUiButton type="icon" aria-label="Dismiss" onClick={() => setDrawing(undefined)}>
        <Icon name="cross-2" />
      </TldrawUiButton>
    </div>
  )
}
