import type { AreasDeps } from '../areas/deps.ts'
import type { CardsDeps } from '../cards/deps.ts'
import type { ContextDeps } from '../context/deps.ts'
import type { LibraryDeps } from '../library/deps.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { ToursDeps } from '../tours/deps.ts'

/** Metadata has no table. It is gathered from these features for a `.tldr` file, and handed back to them from one. */
export interface MetadataDeps
  extends
    Pick<SteeringDeps, 'records' | 'shapes' | 'tasks' | 'agents'>,
    Pick<AreasDeps, 'areas'>,
    Pick<CardsDeps, 'cards'>,
    Pick<ContextDeps, 'pins'>,
    Pick<LibraryDeps, 'sources'>,
    Pick<ToursDeps, 'tours'> {}
