import type { CardEdit, FilledCard } from '../../../canvas/cards/edits.ts'
import type { StudioApi } from '../../../canvas/studio-api.ts'
import type { Outcome } from '../../../protocol/problem.ts'

/**
 * What the worker does for a board while it draws. The board calls back for these, since a board that called the
 * studio itself would run that work on its own thread.
 */
export interface DrawServices {
  drawInStudio: StudioApi['draw']
  execInStudio: StudioApi['exec']
  /** Reads, checks and measures the content of cards. */
  fillCards(edits: CardEdit[]): Promise<Outcome<FilledCard[]>>
  /** Called just before the commit, so that a refused call stores nothing and no tab meets a missing upload. */
  storeUploads(): Promise<Outcome<void>>
}
