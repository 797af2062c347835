import type { Client } from '../../protocol/client.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Board } from '../../protocol/operations/boards.ts'
import type { Project } from '../project.ts'
import { type Drawing, labelled, parseDrawing, type Summary, summaryOf } from './drawing.ts'
import type { State } from './state.ts'

/** The state of one round of syncing boards and files. */
export interface Pass {
  project: Project
  call: Client
  state: State
  /** Every board, those that this pass made included. */
  boards: Board[]
  news: string[]
  /** The names of the files written. */
  saved: string[]
}

/** A board's content. It is no older than its clock, so an edit in between is seen by the next pass. */
export interface Snapshot {
  board: Output<'getBoard'>
  drawing: Drawing
  summary: Summary
}

export async function snapshotOf({ call }: Pass, board: Snapshot['board']): Promise<Snapshot> {
  const file = await call('export', { board: board.id, format: 'tldr' })
  const drawing = labelled(parseDrawing(await file.bytes(), board.title), board)
  return { board, drawing, summary: summaryOf(drawing) }
}
