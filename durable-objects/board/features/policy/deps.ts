import type { LibraryDeps } from '../library/deps.ts'
import type { Policy } from './policy.ts'

export interface PolicyDeps extends Pick<LibraryDeps, 'indexer' | 'timeline'> {
  policy: Policy
}
