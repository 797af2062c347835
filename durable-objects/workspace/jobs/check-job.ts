import type { Progress } from '../../../protocol/operations/jobs.ts'
import type { Problem } from '../../../protocol/problem.ts'
import type { Contents, WalkPlace } from '../../backup/archive-walk.ts'
import type { ArchiveWalks } from './archive-walks.ts'
import type { Job, Step } from './job.ts'

export interface CheckState {
  archive: string
  place: WalkPlace
}

/** Validates an archive by reading all of it. Changes nothing. */
export class CheckJob implements Job<CheckState, Contents> {
  constructor(private readonly walks: ArchiveWalks) {}

  async step({ archive, place: from }: CheckState, id: string): Promise<Step<CheckState, Contents>> {
    const place = await this.walks.step(id, archive, from)
    return place.isEnd ? { value: place.found } : { next: { archive, place } }
  }

  giveUp(_state: CheckState, problem: Problem): Step<CheckState, Contents> {
    return { problem: problem.toJSON() }
  }

  progressOf({ place }: CheckState): Progress {
    return { stage: 'Checking boards', done: place.found.boards }
  }
}
