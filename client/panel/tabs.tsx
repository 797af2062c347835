import type { ComponentType } from 'react'
import { CommentMarks } from '../comments/comment-marks.tsx'
import { CommentsTab } from '../comments/comments-tab.tsx'
import { PointerMarks } from '../context/pointer-marks.tsx'
import { FairyMarks } from '../fairies/fairy-marks.tsx'
import { FlowMarks } from '../flows/flow-marks.tsx'
import { HistoryTab } from '../history/history-tab.tsx'
import { TouchMarks } from '../history/touch-marks.tsx'
import { LinkMarks } from '../relations/link-marks.tsx'
import { LinksTab } from '../relations/links-tab.tsx'
import { ConflictMarks } from '../sources/conflict-marks.tsx'
import { SourceMarks } from '../sources/source-marks.tsx'
import { AgentsTab } from '../steering/agents-tab.tsx'
import { MakeRealMarks } from '../steering/make-real-marks.tsx'
import { FenceMarks } from '../steering/marks.tsx'
import { TasksTab } from '../steering/tasks-tab.tsx'
import { ShapeTags } from './shape-tags.tsx'

export const TABS = {
  Agents: AgentsTab,
  Tasks: TasksTab,
  History: HistoryTab,
  Links: LinksTab,
  Comments: CommentsTab,
}

/** Drawn over the canvas, whether or not the panel is open. */
export const OVERLAYS: ComponentType[] = [
  FenceMarks,
  TouchMarks,
  LinkMarks,
  SourceMarks,
  ConflictMarks,
  PointerMarks,
  FlowMarks,
  MakeRealMarks,
  ShapeTags,
  CommentMarks,
  FairyMarks,
]
