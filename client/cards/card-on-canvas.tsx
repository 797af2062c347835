import { lazy, memo, type ReactNode, Suspense, type SyntheticEvent, useState } from 'react'
import { ErrorBoundary, HTMLContainer, useEditor, useIsEditing, useValue } from 'tldraw'
import { type CardShape, labelOf } from '../../cards/record.ts'
import { canScroll } from './can-scroll.ts'
import { CardError, CardHeader } from './card-parts.tsx'
import { fullPageCard } from './full-page-card.ts'

/** Lazy, so that a board with no cards never loads it. */
export const CardBody = lazy(() => import('./card-body.tsx'))

/** Below this zoom a card's text cannot be read, and it shows only what it is. */
const LEGIBLE = 0.2

const Unloaded = ({ shape }: { shape: CardShape }): ReactNode => (
  <>
    <CardHeader shape={shape} />
    <p className="card-padded card-quiet">{shape.props.summary}</p>
  </>
)

const isSwipeIn = ({ nativeEvent }: SyntheticEvent, body: Element | null): boolean =>
  (!(nativeEvent instanceof PointerEvent) || nativeEvent.pointerType === 'touch') && !!body && canScroll(body)

/** A card's outer shell. Its content mounts once it is in view and the camera has stopped, so that panning stays smooth. */
export const CardOnCanvas = memo(function CardOnCanvas({ shape }: { shape: CardShape }): ReactNode {
  const editor = useEditor()
  const { id } = shape
  const isEditing = useIsEditing(id)
  const isActive = useValue('is active', () => editor.getOnlySelectedShapeId() === id, [editor, id])
  const isFar = useValue('is far', () => editor.getEfficientZoomLevel() < LEGIBLE, [editor]) && !isActive
  const isInView = useValue(
    'is in view',
    () => !fullPageCard.get() && !!editor.getShapePageBounds(id)?.collides(editor.getViewportPageBounds()),
    [editor, id],
  )
  const isSeen = isInView && !isFar
  const [hasRested, setHasRested] = useState(false)
  const isResting = useValue(
    'is resting',
    () => isSeen && (hasRested || editor.getCameraState() === 'idle'),
    [editor, isSeen, hasRested],
  )
  if (isResting !== hasRested) setHasRested(isResting)
  const [isMade, setIsMade] = useState(false)
  if (!isMade && (isResting || isActive)) setIsMade(true)

  /** The canvas must not take a press on a control or a scroll bar, or a swipe that scrolls, as the start of a drag. */
  function keepFromCanvas(event: SyntheticEvent): void {
    const target = event.target as HTMLElement
    const isOnBar =
      target.matches('.card-body') && (event.nativeEvent as PointerEvent).offsetX > target.clientWidth
    if (
      isOnBar ||
      isSwipeIn(event, target.closest('.card[data-active] .card-body')) ||
      target.closest('.card-control, .card-toolbar')
    )
      editor.markEventAsHandled(event)
  }

  return (
    <HTMLContainer
      className="card"
      data-card={shape.type}
      data-active={isActive || undefined}
      data-far={isFar || undefined}
      onPointerDown={keepFromCanvas}
      onPointerUp={keepFromCanvas}
      onTouchStart={keepFromCanvas}
      onTouchEnd={keepFromCanvas}
    >
      {isFar && <div className="card-far">{labelOf(shape)}</div>}
      {isMade ? (
        <ErrorBoundary fallback={CardError}>
          <Suspense fallback={<Unloaded shape={shape} />}>
            <CardBody {...{ shape, isActive, isEditing }} isOnScreen={isResting} />
          </Suspense>
        </ErrorBoundary>
      ) : (
        !isFar && <Unloaded shape={shape} />
      )}
    </HTMLContainer>
  )
})
