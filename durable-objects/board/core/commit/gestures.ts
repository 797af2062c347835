import type { Changes, RecordChange } from '../../../../canvas/schema.ts'
import type { BoardInfo } from '../board-info.ts'
import type { GestureBuffer } from '../gesture-buffer.ts'
import type { Hooks, Write } from '../hooks.ts'
import type { Journal } from '../journal.ts'
import type { Records } from '../records.ts'
import type { ShapeTable } from '../shape-table.ts'
import { mayOverfillBoard } from './check-size.ts'

/** All that a commit writes to. */
export interface Tables {
  buffer: GestureBuffer
  records: Records
  shapes: ShapeTable
  journal: Journal
  info: BoardInfo
  hooks: Hooks
}

/** Whether every shape keeps its parent and every binding its ends, so that no index of the board's structure changes. */
const keepsStructure = (changes: Changes): boolean =>
  changes.values().every(({ before, after }) => {
    if (before?.typeName === 'shape' && after?.typeName === 'shape') return before.parentId === after.parentId
    if (before?.typeName !== 'binding' || after?.typeName !== 'binding') return false
    return before.fromId === after.fromId && before.toId === after.toId
  })

/** The room keeps the parts of a record that a push leaves alone, so a move is known without comparing them. */
const isMove = ({ before, after }: RecordChange): boolean =>
  before?.typeName === 'shape' &&
  after?.typeName === 'shape' &&
  before.props === after.props &&
  before.meta === after.meta &&
  before.index === after.index

/** Stores a tab's push in the buffer if it only goes on with that tab's gesture. Returns its clock if so. */
export function bufferStep({ buffer, records, journal, hooks }: Tables, write: Write): number | undefined {
  const { actor } = write
  const { changes } = write.proposal
  const entry = journal.openGestureOf(actor)
  if (entry === undefined || !keepsStructure(changes)) return undefined
  if (changes.keys().some((id) => (buffer.entryOf(id) ?? journal.lastEntryOf(id)) !== entry)) return undefined
  if (!changes.values().every(isMove) && mayOverfillBoard(records, changes)) return undefined

  const clock = records.clock + 1
  const isFirst = buffer.clock === 0
  if (!buffer.add({ entry, changer: actor.name, at: Date.now(), clock }, changes)) return undefined
  for (const react of hooks.onCommit) react(write)
  // Whoever hears of an edit reads the board, which folds the buffer. So once is enough until then.
  if (isFirst) for (const react of hooks.onEdit) react()
  journal.keepGestureOpen(actor, entry)
  return clock
}

/** Leaves the tables as if each buffered step had been committed in full. */
export function foldGestures({ buffer, records, shapes, journal, info }: Tables): void {
  buffer.drain((gestures) => {
    for (const gesture of gestures) {
      for (const { record, clock } of Object.values(gesture.records)) {
        records.update(record, clock)
        shapes.touch(record.typeName === 'binding' ? record.fromId : record.id, gesture.changer, clock)
      }
      journal.extend(gesture)
    }
    if (gestures.length === 0) return
    records.advanceTo(Math.max(...gestures.map(({ clock }) => clock)))
    info.setUpdatedAt(Math.max(...gestures.map(({ at }) => at)))
  })
}
