import type { Core } from '../../core/core.ts'
import type { SteeringDeps } from '../steering/deps.ts'
import { ChangeHistory } from './change-history.ts'
import type { HistoryDeps } from './deps.ts'
import { Readings } from './readings.ts'
import { Snapshots } from './snapshots.ts'

export function installHistory(core: Core, steering: SteeringDeps): HistoryDeps {
  const { sql } = core
  return {
    ...{ ...core, ...steering },
    history: new ChangeHistory(sql),
    readings: new Readings(sql, core.announce),
    snapshots: new Snapshots(sql, core.announce),
  }
}
