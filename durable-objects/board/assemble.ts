import type { Core } from './core/core.ts'
import type { AreasDeps } from './features/areas/deps.ts'
import { installAreas } from './features/areas/install.ts'
import type { CardsDeps } from './features/cards/deps.ts'
import { installCards } from './features/cards/install.ts'
import type { CommentsDeps } from './features/comments/deps.ts'
import { installComments } from './features/comments/install.ts'
import type { ContextDeps } from './features/context/deps.ts'
import { installContext } from './features/context/install.ts'
import type { FairiesDeps } from './features/fairies/deps.ts'
import { installFairies } from './features/fairies/install.ts'
import type { FlowsDeps } from './features/flows/deps.ts'
import { installFlows } from './features/flows/install.ts'
import type { HistoryDeps } from './features/history/deps.ts'
import { installHistory } from './features/history/install.ts'
import type { LibraryDeps } from './features/library/deps.ts'
import { installLibrary } from './features/library/install.ts'
import type { PolicyDeps } from './features/policy/deps.ts'
import { installPolicy } from './features/policy/install.ts'
import type { SteeringDeps } from './features/steering/deps.ts'
import { installSteering } from './features/steering/install.ts'
import type { TeamsDeps } from './features/teams/deps.ts'
import { installTeams } from './features/teams/install.ts'
import type { ToursDeps } from './features/tours/deps.ts'
import { installTours } from './features/tours/install.ts'
import type { UploadsDeps } from './features/uploads/deps.ts'
import { installUploads } from './features/uploads/install.ts'

/** The core with every feature installed. A handler declares the few of these that it uses. */
export type BoardDeps = Core &
  SteeringDeps &
  AreasDeps &
  ContextDeps &
  HistoryDeps &
  ToursDeps &
  FairiesDeps &
  LibraryDeps &
  CommentsDeps &
  CardsDeps &
  PolicyDeps &
  TeamsDeps &
  UploadsDeps &
  FlowsDeps

/** Each feature is given the core, and the features that it builds on. */
export function installFeatures(core: Core): BoardDeps {
  const steering = installSteering(core)
  const areas = installAreas(core, steering)
  const fairies = installFairies(core, steering)
  const library = installLibrary(core, fairies)
  return {
    ...core,
    ...installTeams(core, fairies, areas),
    ...installCards(core, library, installComments(core, library)),
    ...installFlows(core, fairies),
    ...installContext(core, steering),
    ...installHistory(core, steering),
    ...installTours(core, steering),
    ...installPolicy(core, library),
    ...installUploads(core),
    ...areas,
    ...library,
  }
}
