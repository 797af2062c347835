import './found-passage.css'
import { type ReactNode, type RefObject, useEffect, useMemo, useRef, useState } from 'react'
import { Box, type Editor, type TLShapeId, useEditor } from 'tldraw'
import { aroundMark, mostMarked, stretchesOf } from '../../protocol/marks.ts'
import { fitInView } from '../board/view.ts'
import { markedCard } from './marked-card.ts'
import { markedRanges } from './marked-ranges.ts'

const HIGHLIGHT = 'found'
const CONTEXT = { lines: 4, before: 120, length: 400 }
/** The height of a card that is brought into view around a passage, in page units. */
const FRAMED = 480

interface Props {
  id: TLShapeId
  text: string
  marks: string[]
  body: RefObject<HTMLElement | null>
  isFullPage: boolean
}

/** Zooms in on a part of a card that is too tall to be read whole. */
function frame(editor: Editor, id: TLShapeId, part: DOMRect): void {
  const card = editor.getShapePageBounds(id)
  if (!card || card.h <= FRAMED) return
  const { y } = editor.screenToPage({ x: part.x, y: part.y + part.height / 2 })
  const top = Math.min(Math.max(y - FRAMED / 2, card.minY), card.maxY - FRAMED)
  fitInView(editor, new Box(card.x, top, card.w, FRAMED))
}

/** `scrollIntoView` would scroll the canvas's own elements too. */
function scrollTo(scroller: HTMLElement, range: Range): void {
  const [part, view] = [range.getBoundingClientRect(), scroller.getBoundingClientRect()]
  const zoom = view.height / scroller.offsetHeight
  scroller.scrollBy(
    part.right > view.right ? (part.x - view.x - view.width / 2) / zoom : 0,
    (part.y - view.y - view.height / 2) / zoom,
  )
}

function Marked({ line, marks }: { line: string; marks: string[] }): ReactNode {
  const cuts = [0, ...stretchesOf(line, marks).flat()]
  return cuts.map((cut, i) => {
    const piece = line.slice(cut, cuts[i + 1])
    return i % 2 === 1 ? <mark key={i}>{piece}</mark> : piece
  })
}

/**
 * Marks what a search found in a card, and scrolls to it. If the card does not show that passage, as past its last
 * shown line or in a chart's source, the passage is quoted above it.
 */
export function FoundPassage({ id, text, marks, body, isFullPage }: Props): ReactNode {
  const editor = useEditor()
  const lines = useMemo(() => text.split('\n'), [text])
  const best = useMemo(() => mostMarked(lines, marks), [lines, marks])
  const wanted = best?.count
  const [isQuoted, setIsQuoted] = useState(false)
  const quote = useRef<HTMLElement>(null)

  useEffect(() => {
    const scroller = body.current
    if (!scroller || !wanted) return undefined
    let hasScrolled = false
    const mark = (): void => {
      const { ranges, count } = markedRanges(scroller, marks)
      CSS.highlights?.set(HIGHLIGHT, new Highlight(...ranges))
      const first = count >= wanted ? ranges[0] : undefined
      setIsQuoted(!first)
      // The quotation takes room, so the scroll waits until it has gone.
      if (!first || hasScrolled || quote.current || scroller.offsetHeight === 0) return
      hasScrolled = true
      scrollTo(scroller, first)
      if (!isFullPage) frame(editor, id, first.getBoundingClientRect())
    }
    const [changes, resizes] = [new MutationObserver(mark), new ResizeObserver(mark)]
    changes.observe(scroller, { childList: true, subtree: true, characterData: true })
    resizes.observe(scroller)
    return () => {
      changes.disconnect()
      resizes.disconnect()
      CSS.highlights?.delete(HIGHLIGHT)
    }
  }, [editor, id, body, marks, wanted, isFullPage])

  useEffect(() => {
    if (quote.current && !isFullPage) frame(editor, id, quote.current.getBoundingClientRect())
  }, [editor, id, isQuoted, marks, isFullPage])

  if (!best || !isQuoted) return null
  const start = Math.max(0, best.index - CONTEXT.lines)
  return (
    <section ref={quote} className="found-passage" aria-label="What the search found">
      <header>
        Found in line {(best.index + 1).toLocaleString('en')} of {lines.length.toLocaleString('en')}
        <button type="button" className="button small card-control" onClick={() => markedCard.set(undefined)}>
          Hide
        </button>
      </header>
      {lines.slice(start, best.index + CONTEXT.lines + 1).map((line, i) => (
        <p key={i} dir="auto" data-found={start + i === best.index || undefined}>
          <Marked line={aroundMark(line, marks, CONTEXT.before, CONTEXT.length)} marks={marks} />
        </p>
      ))}
    </section>
  )
}
