import './mermaid.css'
import mermaid from 'mermaid'
import { type ReactNode, useCallback, useEffect, useEffectEvent } from 'react'
import type { Theme } from '../../protocol/themes.ts'
import type { Size } from '../look.ts'
import { paletteOf } from '../palette.ts'
import type { ViewProps } from '../view/host.ts'
import { useAsyncValue } from '../view/use-async-value.ts'
import { check } from './check.ts'
import { configFor, themeOf } from './config.ts'
import { MARGIN } from './fit.ts'
import { drawnText, sourceOf } from './source.ts'

const CAPTURE_SCALE = 2

let last: Promise<unknown> = Promise.resolve()
let drawn = 0

/** Runs renders one at a time, since Mermaid has one global configuration. */
function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
  const working = last.then(work)
  last = working.catch(() => {})
  return working
}

/** A diagram as an image, which can run nothing and fetch nothing. */
function addressOf(text: string, board: Theme): Promise<string> {
  return inTurn(async () => {
    const source = sourceOf(text)
    // Check again: an editor's tab can write text into a record without the server's check.
    await check(text, source)
    const theme = themeOf(source, board)
    mermaid.initialize(configFor(source, theme))
    // Mermaid measures the diagram in the page. This container keeps it invisible, whatever its styles say.
    const stage = document.body.appendChild(document.createElement('div'))
    stage.style.cssText = 'position: fixed; inset: 0; contain: strict; opacity: 0; z-index: -1'
    stage.inert = true
    const { svg } = await mermaid
      .render(`diagram-${drawn++}`, drawnText(text), stage)
      .finally(() => stage.remove())
    // Mermaid writes HTML, and an image has to be XML.
    const element = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg')!
    const { width, height } = element.viewBox.baseVal
    element.removeAttribute('style')
    if (theme !== board) element.setAttribute('style', `background: ${paletteOf(theme).paper}`)
    if (width > 0)
      for (const [name, size] of Object.entries({ width, height })) element.setAttribute(name, String(size))
    return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(element).toWellFormed())}`
  })
}

async function pictureOf(text: string, { w, h }: Size): Promise<Blob> {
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

export function View({ content, setting: { theme, room }, host }: ViewProps): ReactNode {
  const src = useAsyncValue(useCallback(() => addressOf(content.text, theme), [content.text, theme]))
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
