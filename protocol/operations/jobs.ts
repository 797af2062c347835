import { z } from 'zod'
import { contract } from '../contract.ts'

const runningJob = z.object({
  kind: z.enum(['backup', 'check', 'restore', 'copy', 'delete']),
  stage: z.string().describe('What it is doing, in words'),
  done: z.number().optional().describe('Boards, or for a copy shapes, in this stage'),
  total: z.number().optional(),
})

export type RunningJob = z.infer<typeof runningJob>
export type JobKind = RunningJob['kind']
export type Progress = Omit<RunningJob, 'kind'>

export const jobContracts = {
  listJobs: contract({
    description:
      'Show how far your copies and deletions of boards have come. An owner also sees backups and restores.',
    route: 'GET /api/jobs',
    runsOn: 'worker',
    role: 'editor',
    personOnly: true,
    allBoards: true,
    output: z.object({ jobs: z.array(runningJob) }),
  }),
}
