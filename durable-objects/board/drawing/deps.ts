import type { Core } from '../core/core.ts'
import type { AreasDeps } from '../features/areas/deps.ts'
import type { CardsDeps } from '../features/cards/deps.ts'
import type { HistoryDeps } from '../features/history/deps.ts'
import type { MetadataDeps } from '../features/metadata/deps.ts'
import type { SteeringDeps } from '../features/steering/deps.ts'
import type { Teams } from '../features/teams/teams.ts'

/** What draw, exec and import use. */
export interface DrawDeps
  extends
    Pick<
      Core,
      'sql' | 'records' | 'shapes' | 'outlines' | 'fonts' | 'commit' | 'idempotency' | 'drawingQueue'
    >,
    Pick<SteeringDeps, 'cursors'>,
    Pick<AreasDeps, 'areas'> {
  teams: Teams
}

/** What scene, pictures and exports use. A reading shows what features add to shapes, and tells them what was read. */
export interface ReadDeps
  extends
    CardsDeps,
    MetadataDeps,
    Pick<Core, 'info' | 'journal' | 'fonts'>,
    Pick<HistoryDeps, 'readings' | 'snapshots'> {}
