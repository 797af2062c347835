import { Problem } from '../../protocol/problem.ts'

export const restoring = (): Problem =>
  new Problem('restoring', 'A backup is being restored, so nothing can be saved until that is done.')
