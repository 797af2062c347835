import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { getDocumentProxy } from 'unpdf'
import { checked } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { uploadsPath } from '../../protocol/uploads.ts'
import { cutNote } from '../blocks.ts'
import { Blocks } from '../view/blocks-view.tsx'
import type { ViewProps } from '../view/host.ts'

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>

/** Of a page's longer side. */
const PIXELS = 1600

interface PageProps {
  pdf: Pdf
  n: number
  ratio: number
  onDrawn?(picture: Blob): void
}

/** A page is drawn while it is in view. Its scripts, links and forms do nothing. */
function Page({ pdf, n, ratio, onDrawn }: PageProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  const [isSeen, setIsSeen] = useState(n === 1)
  const [drawn, setDrawn] = useState<{ ratio: number }>()
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setIsSeen(n === 1 || entries.at(-1)!.isIntersecting),
    )
    observer.observe(canvas.current!)
    return () => observer.disconnect()
  }, [n])
  useEffect(() => {
    if (!isSeen) return undefined
    const element = canvas.current!
    let task: { cancel(): void } | undefined
    let isWanted = true
    async function draw(): Promise<void> {
      const page = await pdf.getPage(n)
      const { width, height } = page.getViewport({ scale: 1 })
      const viewport = page.getViewport({ scale: PIXELS / Math.max(width, height) })
      if (!isWanted) return
      Object.assign(element, { width: viewport.width, height: viewport.height })
      await (task = page.render({ canvas: element, viewport })).promise
      setDrawn({ ratio: height / width })
    }
    // A page that cannot be drawn stays blank, and the rest are still shown.
    draw().catch(() => {})
    return () => {
      isWanted = false
      task?.cancel()
      element.width = 0
    }
  }, [pdf, n, isSeen])
  const capture = useEffectEvent(() =>
    canvas.current!.toBlob((picture) => picture && onDrawn?.(picture), 'image/jpeg', 0.85),
  )
  const isWanted = onDrawn !== undefined
  useEffect(() => void (drawn && isWanted && capture()), [drawn, isWanted])
  return (
    <canvas
      ref={canvas}
      className="card-page"
      role="img"
      aria-label={`Page ${n}`}
      style={{ aspectRatio: 1 / (drawn?.ratio ?? ratio) }}
    />
  )
}

export default function PdfView({ shape: { props }, host }: ViewProps): ReactNode {
  const [pdf, setPdf] = useState<Pdf | Error>()
  useEffect(() => {
    const opening = fetch(`${uploadsPath(host.board)}/${props.file}`)
      .then(checked)
      .then(async (response) =>
        getDocumentProxy(await response.bytes(), {
          verbosity: 0,
          useSystemFonts: true,
          disableFontFace: false,
        }),
      )
    opening.then(setPdf, setPdf)
    return () => void opening.then((opened) => opened.loadingTask.destroy()).catch(() => {})
  }, [host.board, props.file])
  if (pdf instanceof Error) throw pdf
  if (!pdf) return null
  const shown = Math.min(pdf.numPages, LIMITS.shownLines)
  return (
    <>
      {Array.from({ length: shown }, (_, i) => (
        <Page
          key={i}
          pdf={pdf}
          n={i + 1}
          ratio={Number(props.options.ratio) || 1}
          onDrawn={i === 0 ? host.capture : undefined}
        />
      ))}
      <Blocks blocks={cutNote(shown, pdf.numPages, 'pages')} isFlush />
    </>
  )
}
