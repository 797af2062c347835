import { type ReactNode, Suspense, useEffect } from 'react'
import { ErrorBoundary, useEditor, useValue } from 'tldraw'
import { isCard, labelOf } from '../../cards/record.ts'
import { CardBody } from './card-on-canvas.tsx'
import { CardError } from './card-parts.tsx'
import { fullPageCard, showFullPage } from './full-page-card.ts'

/** One card over the whole board. A page in it has the same sandbox as on the canvas. */
export function FullPage(): ReactNode {
  const editor = useEditor()
  const id = useValue(fullPageCard)
  const found = useValue('card', () => (id ? editor.getShape(id) : undefined), [editor, id])
  const shape = isCard(found) ? found : undefined
  const isGone = id !== null && !shape
  useEffect(() => {
    // With a shape selected, tldraw would copy that in place of the selected text.
    if (id) editor.selectNone()
    if (isGone) showFullPage(null)
  }, [editor, id, isGone])
  useEffect(() => {
    if (!id) return undefined
    return () => void (editor.getCurrentPageShapeIds().has(id) && editor.select(id))
  }, [editor, id])
  if (!shape) return null
  const close = (): void => showFullPage(null)
  return (
    <div
      className="card card-full-page"
      data-card={shape.type}
      role="dialog"
      aria-modal
      aria-label={labelOf(shape)}
      onKeyDown={(event) => {
        event.stopPropagation()
        if (event.key === 'Escape') close()
      }}
    >
      <ErrorBoundary fallback={CardError}>
        <Suspense>
          <CardBody shape={shape} isActive isOnScreen isEditing={false} onClose={close} />
        </Suspense>
      </ErrorBoundary>
    </div>
  )
}
