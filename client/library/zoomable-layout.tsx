import './zoomable-layout.css'
import type { ReactNode } from 'react'
import { Icon } from '../ui/icon.tsx'

/** The page layout that the map and the graph share. */

export const ZoomableLayout = ({ tools, children }: { tools: ReactNode; children: ReactNode }): ReactNode => (
  <main className="space">
    <div className="form space-tools">{tools}</div>
    {children}
  </main>
)

const STEP = 1.5

export const ZoomBar = ({ onZoom, onFit }: { onZoom(by: number): void; onFit(): void }): ReactNode => (
  <div className="space-bar space-zoom">
    <button className="button small" data-repeatable aria-label="Zoom out" onClick={() => onZoom(1 / STEP)}>
      <Icon name="minus" />
    </button>
    <button className="button small" onClick={onFit}>
      Show all
    </button>
    <button className="button small" data-repeatable aria-label="Zoom in" onClick={() => onZoom(STEP)}>
      <Icon name="plus" />
    </button>
  </div>
)
