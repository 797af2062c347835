import { checked } from '../../protocol/client.ts'
import { uploadsPath } from '../../protocol/uploads.ts'
import type { ViewProps } from '../view/host.ts'
import { useAsyncValue } from '../view/use-async-value.ts'
import { checkGlb } from './glb.ts'
import './model.css'
import type { ModelViewerElement } from '@google/model-viewer'
import { type ReactNode, useCallback, useEffect, useEffectEvent, useRef, useState } from 'react'

/** Milliseconds to let the camera settle before a screenshot. */
const SETTLING = 500

/** Any editor can point a record at any upload, so the file is checked here too, and the viewer is given only those bytes. */
async function load(board: string, file: string): Promise<Blob> {
  if (!new OffscreenCanvas(1, 1).getContext('webgl2'))
    throw new Error('This browser has no WebGL, which a 3D model needs.')
  const [response] = await Promise.all([
    fetch(`${uploadsPath(board)}/${file}`).then(checked),
    import('@google/model-viewer'),
  ])
  const model = await response.blob()
  checkGlb(await model.bytes())
  return model
}

export function View({ shape, host }: ViewProps): ReactNode {
  const { file, w, h, title } = shape.props
  const model = useAsyncValue(useCallback(() => load(host.board, file), [host.board, file]))
  const holder = useRef<HTMLDivElement>(null)
  const [shown, setShown] = useState<ModelViewerElement | Error>()

  useEffect(() => {
    if (!model || !host.isOnScreen) return undefined
    const viewer = document.createElement('model-viewer')
    // The wheel stays the canvas's.
    Object.assign(viewer, {
      src: URL.createObjectURL(model),
      alt: title || '3D model',
      cameraControls: true,
      disableZoom: true,
      interactionPrompt: 'none',
      shadowIntensity: 1,
    })
    viewer.addEventListener('load', () => setShown(viewer))
    viewer.addEventListener('error', () => setShown(new Error('The model could not be read.')))
    // Or tldraw would drag the card, and move it by the arrow keys.
    viewer.addEventListener('pointerdown', (event) => event.stopPropagation())
    viewer.addEventListener('keydown', (event) => event.key.startsWith('Arrow') && event.stopPropagation())
    holder.current!.append(viewer)
    return () => {
      viewer.remove()
      URL.revokeObjectURL(viewer.src!)
    }
  }, [model, title, host.isOnScreen])

  const capture = useEffectEvent(async () => {
    if (shown instanceof HTMLElement && shown.isConnected) await host.capture?.(await shown.toBlob())
  })
  const needsCapture = host.capture !== undefined
  useEffect(() => {
    const timer = needsCapture && shown ? setTimeout(() => void capture(), SETTLING) : undefined
    return () => clearTimeout(timer)
  }, [needsCapture, shown, w, h])

  if (shown instanceof Error) throw shown
  return <div ref={holder} />
}
