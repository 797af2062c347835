import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { fromBlob, toBlob } from '../../../blob.ts'
import type { BoardWrite } from '../../../fairy/stub.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { Store } from '../../core/store.ts'
import type { Machine, Value } from './machine.ts'
import type { ShapeBlock } from './program.ts'

/** What a running block waits for: an agent's answer to a message, or a chore. `gives` is what it then hands on, unless that is the answer. */
export interface Job {
  block: number
  due: number
  message?: number
  chore?: BoardWrite
  gives?: Value
  /** The board's clock when its message was sent. */
  clock?: number
}

export interface StoredFlowRun extends Machine<ShapeBlock> {
  id: string
  by: string
  isByAgent: boolean
  at: string
  /** The agent that does its steps, and whom its changes to the board are made as. */
  to?: string
  writer: Actor
  origin: string
  /** `step` starts the blocks that are next, and then becomes `hold`. */
  pace: 'run' | 'step' | 'hold'
  jobs: Job[]
  ending?: { status: 'done' | 'stopped' | 'failed'; reason?: string; block?: number }
}

/** The runs of a board's flows. Each is stored whole after every move, so it goes on from there after a restart. */
export class Runs extends Store {
  /** The keys of the chores that are under way. One that a restart has cut off is not here, and is given again. */
  readonly chores = new Set<string>()

  get isAnyOpen(): boolean {
    return this.sql.has('SELECT 1 FROM flow_runs WHERE is_open LIMIT 1')
  }

  /** Newest first. */
  all(): StoredFlowRun[] {
    return this.select('1')
  }

  open(): StoredFlowRun[] {
    return this.select('is_open')
  }

  get(id: string): StoredFlowRun | undefined {
    return this.select('n = ?', serialOf('r', id))[0]
  }

  /** One that was started after a time. */
  require(id: string, after: number): StoredFlowRun {
    const run = this.get(id)
    if (!run || Date.parse(run.at) <= after)
      throw new Problem('not_found', `this board has no run ${quote(id)}.`, 'id')
    return run
  }

  add(run: Omit<StoredFlowRun, 'id'>): StoredFlowRun {
    const { sql } = this
    const n = sql.insertNumbered('flow_runs', { is_open: 1, run: toBlob(run) })
    sql.exec('DELETE FROM flow_runs WHERE NOT is_open AND n <= ?', n - LIMITS.keptFlows)
    return { ...run, id: serialId('r', n) }
  }

  save(run: StoredFlowRun): void {
    this.sql.exec(
      'UPDATE flow_runs SET is_open = ?, run = ? WHERE n = ?',
      !run.ending,
      toBlob(run),
      serialOf('r', run.id),
    )
    this.announce('flows')
  }

  private select(where: string, ...bindings: number[]): StoredFlowRun[] {
    const query = `SELECT n, run FROM flow_runs WHERE ${where} ORDER BY n DESC`
    const rows = this.sql.all<{ n: number; run: ArrayBuffer }>(query, ...bindings)
    return rows.map(({ n, run }) => ({ ...fromBlob<StoredFlowRun>(run), id: serialId('r', n) }))
  }
}
