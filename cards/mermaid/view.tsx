import mermaid from 'mermaid'
import { type ReactNode, useCallback, useEffect, useEffectEvent } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import type { Theme } from '../look.ts'
import type { ViewProps } from '../view/host.ts'
import { useMade } from '../view/use-made.ts'

const CAPTURE_SCALE = 2
const MARGIN = 12

let last: Promise<unknown> = Promise.resolve()
let drawn = 0

/** A diagram as an image, which can run nothing and fetch nothing. Mermaid has one configuration, so diagrams take turns. */
function addressOf(text: string, theme: Theme): Promise<string> {
  const drawing = last.then(async () => {
    mermaid.initialize({
      ...{ startOnLoad: false, securityLevel: 'strict', suppressErrorRendering: true, htmlLabels: false },
      ...{
        maxTextSize: LIMITS.mermaidLength,
        theme: theme === 'dark' ? 'dark' : 'default',
        fontFamily: 'sans-serif',
      },
      // A diagram is in the page while it is measured, and must not style or load anything there.
      secure: [
        'secure',
        'securityLevel',
        'startOnLoad',
        'maxTextSize',
        'maxEdges',
        'suppressErrorRendering',
        'themeCSS',
        'htmlLabels',
      ],
    })
    const { svg } = await mermaid.render(`diagram-${drawn++}`, text)
    // Mermaid writes HTML, and an image has to be XML.
    const element = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg')!
    const { width, height } = element.viewBox.baseVal
    element.removeAttribute('style')
    if (width > 0)
      for (const [name, size] of Object.entries({ width, height })) element.setAttribute(name, String(size))
    return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(element).toWellFormed())}`
  })
  last = drawing.catch(() => {})
  return drawing
}

async function pictureOf(text: string, { w, h }: { w: number; h: number }): Promise<Blob> {
  const image = Object.assign(new Image(), { src: await addressOf(text, 'light') })
  await image.decode()
  const pixels = Math.min(CAPTURE_SCALE, 2000 / Math.max(w, h))
  const canvas = new OffscreenCanvas(w * pixels, h * pixels)
  const context = canvas.getContext('2d')!
  const scale = Math.min((w - 2 * MARGIN) / image.width, (h - 2 * MARGIN) / image.height)
  context.scale(pixels, pixels)
  context.fillStyle = 'white'
  context.fillRect(0, 0, w, h)
  context.drawImage(
    image,
    (w - image.width * scale) / 2,
    (h - image.height * scale) / 2,
    image.width * scale,
    image.height * scale,
  )
  return canvas.convertToBlob()
}

export function View({ kind, content, setting: { theme, room }, host }: ViewProps): ReactNode {
  const src = useMade(
    useCallback(
      async () => (await kind.read(content), addressOf(content.text, theme)),
      [kind, content, theme],
    ),
  )
  const capture = useEffectEvent(() => pictureOf(content.text, room).then(host.capture, () => {}))
  const needsCapture = src !== undefined && host.capture !== undefined
  useEffect(() => {
    const timer = needsCapture ? setTimeout(capture, 500) : undefined
    return () => clearTimeout(timer)
  }, [needsCapture, src, room.w, room.h])
  return (
    <img
      className="card-diagram"
      src={src}
      alt={content.title || 'Diagram'}
      draggable={false}
      style={{ padding: MARGIN }}
    />
  )
}
