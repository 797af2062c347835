import type { Core } from '../../core/core.ts'
import type { LibraryDeps } from '../library/deps.ts'
import type { PolicyDeps } from './deps.ts'
import { Policy } from './policy.ts'

export function installPolicy({ sql, announce }: Core, library: LibraryDeps): PolicyDeps {
  const policy = new Policy(sql, announce)
  library.indexer.additions.push(() => ({ news: { policy: policy.text } }))
  return { ...library, policy }
}
