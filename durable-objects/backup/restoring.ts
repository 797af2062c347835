import { Problem } from '../../protocol/problem.ts'

export const restoring = (): Problem =>
  new Problem(
    'restoring',
    'A backup is being restored, so nothing can be changed. Try again when it is done.',
  )
