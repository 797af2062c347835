import { select } from 'd3-selection'
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform } from 'd3-zoom'
import { type RefObject, useEffect, useLayoutEffect, useState } from 'react'
import type { BoardView } from '../../protocol/apps.ts'

export interface Camera {
  transform: ZoomTransform
  zoomBy(factor: number): void
  fit(): void
}

/** Pan and zoom. The whole page is kept in view until the person moves the camera. */
export function useCamera(
  stage: RefObject<SVGSVGElement | null>,
  { x, y, w, h }: BoardView['bounds'],
  isFull: boolean,
): Camera {
  const [transform, setTransform] = useState(zoomIdentity)
  const [isFitted, setIsFitted] = useState(true)
  const [zooming] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.01, 4])
      .clickDistance(4)
      .on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
        setTransform(event.transform)
        if (event.sourceEvent) setIsFitted(false)
      }),
  )

  useEffect(() => {
    // Within the chat, the wheel and one finger go on scrolling the chat.
    zooming.filter((event: MouseEvent | TouchEvent) => {
      if (event.type === 'wheel') return isFull || event.ctrlKey || event.metaKey
      if ((event.target as Element).closest('[data-movable]')) return false
      return 'touches' in event ? isFull || event.touches.length > 1 : !event.button
    })
    select(stage.current!).call(zooming).on('dblclick.zoom', null)
  }, [stage, zooming, isFull])

  useLayoutEffect(() => {
    if (!isFitted) return undefined
    const svg = stage.current!
    const observer = new ResizeObserver(() => {
      const { width, height } = svg.getBoundingClientRect()
      const scale = Math.max(0.01, Math.min(1, width / w, height / h))
      const whole = zoomIdentity
        .translate(width / 2, height / 2)
        .scale(scale)
        .translate(-x - w / 2, -y - h / 2)
      select(svg).call(zooming.transform, whole)
    })
    observer.observe(svg.parentElement!)
    return () => observer.disconnect()
  }, [stage, zooming, isFitted, x, y, w, h])

  return {
    transform,
    fit: () => setIsFitted(true),
    zoomBy(factor) {
      setIsFitted(false)
      select(stage.current!).call(zooming.scaleBy, factor)
    },
  }
}
