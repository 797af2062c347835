import type { ComponentType } from 'react'
import { PinsTab } from '../context/pins-tab.tsx'
import { PointerMarks } from '../context/pointer-marks.tsx'
import { FairiesTab } from '../fairies/fairies-tab.tsx'
import { FairyMarks } from '../fairies/fairy-marks.tsx'
import { FlowMarks } from '../flows/flow-marks.tsx'
import { HistoryTab } from '../history/history-tab.tsx'
import { TouchMarks } from '../history/touch-marks.tsx'
import { LinkMarks } from '../relations/link-marks.tsx'
import { LinksTab } from '../relations/links-tab.tsx'
import { AgentsTab } from '../steering/agents-tab.tsx'
import { FenceMarks } from '../steering/marks.tsx'
import { TasksTab } from '../steering/tasks-tab.tsx'
import { TimelineTab } from '../steering/timeline-tab.tsx'
import { ShapeTags } from './shape-tags.tsx'

export const TABS: Record<string, ComponentType> = {
  Agents: AgentsTab,
  Fairies: FairiesTab,
  Tasks: TasksTab,
  Pins: PinsTab,
  Links: LinksTab,
  History: HistoryTab,
  Timeline: TimelineTab,
}

/** Drawn over the canvas, whether or not the panel is open. */
export const OVERLAYS: ComponentType[] = [
  FenceMarks,
  TouchMarks,
  LinkMarks,
  PointerMarks,
  FlowMarks,
  ShapeTags,
  FairyMarks,
]
