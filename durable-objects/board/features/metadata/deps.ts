import type { AreasDeps } from '../areas/deps.ts'
import type { CommentsDeps } from '../comments/deps.ts'
import type { ContextDeps } from '../context/deps.ts'
import type { LibraryDeps } from '../library/deps.ts'
import type { PolicyDeps } from '../policy/deps.ts'
import type { ToursDeps } from '../tours/deps.ts'

/** Metadata has no table. It is gathered from these features for a `.tldr` file, and handed back to them from one. */
export interface MetadataDeps
  extends
    CommentsDeps,
    Pick<AreasDeps, 'areas'>,
    Pick<ContextDeps, 'pins'>,
    Pick<LibraryDeps, 'sources'>,
    Pick<PolicyDeps, 'policy'>,
    Pick<ToursDeps, 'tours'> {}
