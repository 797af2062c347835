import { type ReactNode, Suspense, use, useEffect, useEffectEvent, useMemo, useRef } from 'react'
import { useEditor, useValue } from 'tldraw'
import type { CardShape } from '../../cards/record.ts'
import { KindBlocks } from '../../cards/view/kind-blocks.tsx'
import { factsOf } from '../../protocol/cards.ts'
import { canScroll } from './can-scroll.ts'
import { CardError, CardHeader } from './card-parts.tsx'
import { CardToolbar } from './card-toolbar.tsx'
import { CardErrorBoundary } from './card-error-boundary.tsx'
import { FollowingNote } from './following-note.tsx'
import { FoundPassage } from './found-passage.tsx'
import { loadCard } from './load-card.ts'
import { SourceEditor } from './editing/source-editor.tsx'
import { useTyped, useWholeText } from './use-card-text.ts'
import { useHost } from './use-host.ts'
import { useMarks } from './use-marks.ts'
import { useCardState, useSetting } from './use-setting.ts'
import { useShownLines } from './use-shown-lines.ts'

interface Props {
  shape: CardShape
  isActive: boolean
  isEditing: boolean
  isOnScreen: boolean
  /** Given when the card fills the page. */
  onClose?(): void
}

/** The widest that prose is set on a full page. */
const READING_WIDTH = 900

export default function CardBody({ shape, isActive, isEditing, isOnScreen, onClose }: Props): ReactNode {
  const editor = useEditor()
  const [kind, { View = KindBlocks, Actions }] = use(loadCard(shape.type))
  const isFullPage = onClose !== undefined
  const { text, isLoading, error } = useWholeText(shape)
  const { options } = shape.props
  const title = useTyped(shape, 'title') ?? shape.props.title
  const content = useMemo(() => ({ title, options, text: text ?? '' }), [title, options, text])
  const state = useCardState(shape, isOnScreen)
  const screen = useValue('screen', () => (isFullPage ? editor.getViewportScreenBounds() : undefined), [
    editor,
    isFullPage,
  ])
  const size = screen
    ? { w: kind.isFlush ? screen.w : Math.min(screen.w, READING_WIDTH), h: screen.h }
    : shape.props
  const setting = useSetting(shape, kind, size, isActive, state?.comments)
  const { host, isMeasured } = useHost({
    shape,
    kind,
    content,
    state,
    isActive,
    isOnScreen,
    isFullPage,
    isLoading,
  })
  const props = { shape, kind, content, setting, host }

  const body = useRef<HTMLDivElement>(null)
  const hasGrown = useRef(false)
  const fit = useEffectEvent((inner: HTMLElement) => {
    // The server measures a diff without its comments, so the tab grows it for them, and shrinks it again
    // afterwards.
    hasGrown.current ||=
      isActive && factsOf(shape.type).needs === 'comments' && inner.offsetHeight > setting.room.h
    if (((isActive && hasGrown.current) || isMeasured.current) && inner.offsetHeight > 0)
      host.fitTo(inner.offsetHeight)
  })
  const isTyping = isEditing && !isLoading && !options.follows
  useEffect(() => {
    const scroller = body.current
    if (!scroller || !(isActive || isMeasured.current)) return undefined
    const inner = scroller.firstElementChild as HTMLElement
    const observer = new ResizeObserver(() => fit(inner))
    observer.observe(inner)
    // The wheel scrolls a selected card that has more to show, and otherwise pans the canvas.
    const onWheel = (event: WheelEvent): void => {
      if (isActive && canScroll(scroller) && !event.ctrlKey && !event.metaKey) event.stopPropagation()
    }
    scroller.addEventListener('wheel', onWheel, { passive: true })
    return () => {
      observer.disconnect()
      scroller.removeEventListener('wheel', onWheel)
      scroller.scrollTo(0, 0)
    }
  }, [isActive, isTyping, isMeasured])

  useShownLines(shape, body, !isTyping && !isFullPage)

  const marks = useMarks(shape.id, isActive)

  if (isTyping) return <SourceEditor {...props} />
  return (
    <>
      <CardHeader shape={{ ...shape, props: { ...shape.props, title } }}>
        {onClose && (
          <button autoFocus type="button" className="button outlined" onClick={onClose}>
            Close
          </button>
        )}
      </CardHeader>
      {marks && text && <FoundPassage id={shape.id} {...{ text, marks, body, isFullPage }} />}
      <div ref={body} className="card-body" tabIndex={isActive ? 0 : undefined}>
        <div
          className="card-inner"
          data-flush={kind.isFlush}
          style={screen && !kind.isFlush ? { maxWidth: READING_WIDTH } : undefined}
        >
          {error && <CardError error={error} />}
          <CardErrorBoundary resetKeys={[content, setting]}>
            <Suspense>{text !== undefined && <View {...props} />}</Suspense>
          </CardErrorBoundary>
        </div>
      </div>
      {isEditing && options.follows && <FollowingNote shape={shape} />}
      {isActive && !isFullPage && <CardToolbar {...props} Actions={Actions} />}
    </>
  )
}
