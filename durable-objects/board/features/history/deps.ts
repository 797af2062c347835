import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import type { ChangeHistory } from './change-history.ts'
import type { Readings } from './readings.ts'
import type { Snapshots } from './snapshots.ts'

/** History reads the journal: undo, receipts of what each agent read and changed, and snapshots. */
export interface HistoryDeps
  extends
    Pick<Core, 'records' | 'shapes' | 'texts' | 'journal' | 'commit' | 'idempotency'>,
    Pick<SteeringDeps, 'agents' | 'messages' | 'timeline'> {
  history: ChangeHistory
  readings: Readings
  snapshots: Snapshots
}
