import type { ComponentType } from 'react'
import { AgentsTab } from '../steering/agents-tab.tsx'
import { FenceMarks, TaskMarks } from '../steering/marks.tsx'
import { TasksTab } from '../steering/tasks-tab.tsx'
import { TimelineTab } from '../steering/timeline-tab.tsx'

/** The side panel's tabs, in order. */
export const TABS: Record<string, ComponentType> = {
  Agents: AgentsTab,
  Tasks: TasksTab,
  Timeline: TimelineTab,
}

/** Drawn over the canvas, whether or not the panel is open. */
export const OVERLAYS: ComponentType[] = [FenceMarks, TaskMarks]
