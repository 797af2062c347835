import { select } from 'd3-selection'
import { type D3ZoomEvent, zoom, zoomIdentity, ZoomTransform } from 'd3-zoom'
import { useLayoutEffect, useState } from 'react'
import { Box, clamp, type VecModel } from 'tldraw'
import { remember, remembered } from '../remembered.ts'
import type { Spots } from './layout.ts'

interface Camera {
  transform: ZoomTransform
  zoomBy(factor: number): void
  fit(): void
  /** Brings a spot into view, if it is not. */
  reveal(spot: VecModel): void
}

/** The least scale at which a label can be read. */
const LEGIBLE = 0.7
const MARGIN = 80

const boundsOf = (spots: Spots): Box => Box.FromPoints([...spots.values()]).expandBy(MARGIN)

function showing(view: HTMLElement, all: Box, least = 0, focus?: VecModel): ZoomTransform {
  const { width, height } = view.getBoundingClientRect()
  const scale = Math.max(least, Math.min(1.3, width / all.w, height / all.h))
  // A graph too large to fit is centred on its focus, or else shown from the top, where the linked nodes are.
  const { x, y } = focus ?? { x: all.midX, y: all.y }
  const within = (wanted: number, middle: number, spare: number): number =>
    spare > 0 ? clamp(wanted, middle - spare / 2, middle + spare / 2) : middle
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(scale)
    .translate(-within(x, all.midX, all.w - width / scale), -within(y, all.midY, all.h - height / scale))
}

/** It frames the graph once. After that only the person moves it, and it is remembered under `name`. */
export function useCamera(
  view: HTMLElement,
  spots: Spots,
  focus: VecModel | undefined,
  name: string,
): Camera {
  const [first] = useState(() => {
    const kept = remembered<Pick<ZoomTransform, 'x' | 'y' | 'k'>>(name)
    return kept ? new ZoomTransform(kept.k, kept.x, kept.y) : showing(view, boundsOf(spots), LEGIBLE, focus)
  })
  const [transform, setTransform] = useState(first)
  const [zooming] = useState(() =>
    zoom<HTMLElement, unknown>()
      .scaleExtent([0.02, 4])
      .clickDistance(4)
      // Ignore presses on the buttons over the view, so that a double click on one does not zoom.
      .filter(({ target, button }: MouseEvent) => !button && !(target as Element).closest('.space-bar'))
      .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => setTransform(event.transform))
      .on(
        'end',
        (event: D3ZoomEvent<HTMLElement, unknown>) =>
          event.transform !== first && remember(name, event.transform),
      ),
  )
  useLayoutEffect(
    () => void select(view).call(zooming).call(zooming.transform, first),
    [view, zooming, first],
  )
  return {
    transform,
    zoomBy: (factor) => void select(view).call(zooming.scaleBy, factor),
    fit: () => void select(view).call(zooming.transform, showing(view, boundsOf(spots))),
    reveal({ x, y }) {
      const { width, height } = view.getBoundingClientRect()
      const [left, top] = transform.apply([x, y])
      if (!new Box(0, 0, width, height).containsPoint({ x: left, y: top }))
        select(view).call(zooming.translateTo, x, y)
    },
  }
}
