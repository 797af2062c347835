import { type RefObject, useEffect } from 'react'
import { isEqual, useEditor, useValue } from 'tldraw'
import { TYPE } from '../../cards/look.ts'
import type { CardShape } from '../../cards/record.ts'
import { shownLinesOf } from '../../shapes/arrows/row-ends.ts'
import { openThread } from '../comments/open-thread.ts'
import { useThreads } from '../comments/use-threads.ts'

/** The line between two hunks of a diff is none of its own. */
const LINES = '.card-line:not([data-tinted=quiet])'

function topInCard(element: HTMLElement): number {
  const parent = element.offsetParent as HTMLElement | null
  return element.offsetTop + (parent && !parent.matches('.card') ? topInCard(parent) : 0)
}

/** Tells the arrows and the marks of threads that point at a card's lines where those are, as it scrolls and as comments open between them. */
export function useShownLines(
  { id, type }: CardShape,
  body: RefObject<HTMLElement | null>,
  isShown: boolean,
): void {
  const editor = useEditor()
  const hasArrows = useValue(
    'has arrows to lines',
    () => (type === 'code' || type === 'diff') && editor.getBindingsToShape(id, 'arrow').length > 0,
    [editor, id, type],
  )
  const isNewThreadsCard = useValue('has a new thread', () => openThread.get()?.place?.record === id, [id])
  const isPointedAt =
    useThreads().some(([{ record, line }]) => record === id && line) || hasArrows || isNewThreadsCard

  useEffect(() => {
    const scroller = body.current
    if (!scroller || !isPointedAt || !isShown) return undefined
    const shown = shownLinesOf(editor)
    const measure = (): void => {
      const lines = [...scroller.querySelectorAll<HTMLElement>(LINES)]
      const heights = lines.map((line) => topInCard(line) - scroller.scrollTop + TYPE.code[1] / 2)
      // A card that is out of view has no layout.
      if (!lines[0]?.offsetParent) shown.delete(id)
      else if (!isEqual(heights, shown.get(id))) shown.set(id, heights)
    }
    const [resizes, changes] = [new ResizeObserver(measure), new MutationObserver(measure)]
    resizes.observe(scroller.firstElementChild!)
    changes.observe(scroller, { childList: true, subtree: true })
    scroller.addEventListener('scroll', measure)
    return () => {
      resizes.disconnect()
      changes.disconnect()
      scroller.removeEventListener('scroll', measure)
      shown.delete(id)
    }
  }, [editor, id, body, isPointedAt, isShown])
}
