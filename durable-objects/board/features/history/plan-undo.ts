import type { TLBinding, TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import type { Source } from '../../../../canvas/editor/source.ts'
import { type Changes, shapeOf } from '../../../../canvas/schema.ts'
import { Proposal } from '../../core/commit/proposal.ts'
import { repairStructure } from '../../core/commit/repair-structure.ts'
import { carryArrows } from './carry-arrows.ts'
import type { ChangeHistory } from './change-history.ts'
import { objectionTo } from './objections.ts'
import { rewind, type Rewound } from './rewind.ts'

export interface UndoPlan {
  changes: Changes
  /** The shapes and pages whose work goes back. Any other that changes only follows them. */
  units: Set<string>
  /** By record, the entries that these changes take back. */
  taken: Map<string, number[]>
  /** By shape or page, why some or all of it stays. */
  left: Map<string, string>
}

export interface Undoable {
  history: ChangeHistory
  source: Source
  lastSeen(id: string): TLRecord | undefined
  nameOf(id: TLShapeId): string
}

/** An arrow and its bindings go or stay as one. */
const unitOf = ({ sample }: Rewound): string => shapeOf(sample)[0] ?? sample.id

/** Works out the changes that take back `entries`, which are newest first: in the shapes `only`, or in all. */
export function planUndo(board: Undoable, entries: number[], only?: TLShapeId[]): UndoPlan {
  const all: Rewound[] = []
  const taken = new Map<string, number[]>()
  for (const each of rewindAll(board, entries)) {
    if (each.now || each.target || each.why) all.push(each)
    // There may be far more records that came and went than the board holds, so only their ids are kept.
    else if (!only) taken.set(each.sample.id, each.taken)
  }
  const units = Map.groupBy(only ? narrowed(all, only) : all, unitOf)
  const proposal = new Proposal(board.source, new Map())
  const left = new Map<string, string>()
  const keep = (unit: string, why: string): void => {
    for (const { sample } of units.get(unit)!) proposal.changes.delete(sample.id)
    units.delete(unit)
    left.set(unit, why)
  }

  for (const [unit, records] of units) {
    for (const { sample, now, target } of records) if (!isEqual(now, target)) proposal.set(sample.id, target)
    const reasons = records.filter(({ why }) => why)
    const why = (reasons.find(({ sample }) => sample.id === unit) ?? reasons[0])?.why
    if (!why) continue
    const isPartial = records.every(({ now, target }) => now && target)
    if (isPartial) left.set(unit, why)
    else if (proposal.before(unit) ?? reasons.some(({ sample }) => sample.id === unit)) keep(unit, why)
  }

  // What stays can hold back its frame, or the shapes at its ends, and those in turn others.
  for (let size = -1; size !== units.size;) {
    size = units.size
    const written = {
      children: Map.groupBy<string, TLShape>(proposal.written('shape'), ({ parentId }) => parentId),
      ends: Map.groupBy<string, TLBinding>(proposal.written('binding'), ({ fromId }) => fromId),
    }
    for (const unit of units.keys()) {
      const why = objectionTo(unit, proposal, written, board.nameOf)
      if (why) keep(unit, why)
    }
  }

  repairStructure(proposal, board.lastSeen)
  carryArrows(proposal)
  restoreAssets(proposal, board)
  for (const each of [...units.values()].flat()) taken.set(each.sample.id, each.taken)
  return { changes: proposal.changes, units: new Set(units.keys()), taken, left }
}

function* rewindAll({ history, source }: Undoable, entries: number[]): Generator<Rewound> {
  const byRecord = new Map<string, number[]>()
  for (const entry of entries) {
    for (const id of history.recordsOf(entry)) {
      if (!byRecord.has(id)) byRecord.set(id, [])
      byRecord.get(id)!.push(entry)
    }
  }
  for (const [id, writers] of byRecord) {
    const undone = history.undoneOf(id)
    const standing = writers.filter((entry) => !undone.has(entry))
    if (standing.length === 0) continue
    const rewound = rewind(history, id, source.get(id), standing)
    // Any shape may have come to show an asset, and one that none shows does no harm.
    if (rewound.sample.typeName !== 'asset' || rewound.target) yield rewound
  }
}

/** The chosen shapes, and with one that goes or comes back, the same work on its arrows and on what is in it. */
function narrowed(all: Rewound[], only: TLShapeId[]): Rewound[] {
  const restsOn = (record?: TLRecord): string[] =>
    record?.typeName === 'shape' ? [record.parentId] : record?.typeName === 'binding' ? [record.toId] : []
  const dependents = Map.groupBy(
    all.flatMap((each) => [each.now, each.target].flatMap(restsOn).map((base) => ({ base, each }))),
    ({ base }) => base,
  )
  const comingOrGoing = new Set<string>(
    all.filter(({ now, target }) => !now !== !target).map(({ sample }) => sample.id),
  )
  const chosen = new Set<string>(only)
  for (const id of chosen) {
    if (comingOrGoing.has(id)) for (const { each } of dependents.get(id) ?? []) chosen.add(unitOf(each))
  }
  return all.filter((each) => chosen.has(unitOf(each)))
}

function restoreAssets(proposal: Proposal, { lastSeen }: Undoable): void {
  for (const { props } of proposal.written('shape')) {
    if ('assetId' in props && props.assetId && !proposal.get(props.assetId))
      proposal.set(props.assetId, lastSeen(props.assetId))
  }
}
