import { isEqual } from '@tldraw/utils'
import type { Editor, RecordsDiff, TLRecord, TLShapeId } from 'tldraw'
import { settle, unwrap } from '../../protocol/problem.ts'
import type { Changes } from '../schema.ts'
import { createHeadlessEditor } from './headless-editor.ts'
import { type Source, withDependencies } from './source.ts'

/** An editor that has been through this many records is dropped: its history buffers still hold them. */
const MOST_RECORDS_PER_EDITOR = 1000
/** Every this many characters of JSON count as one more record, since a long line or text uses as much memory. */
const RECORD_LENGTH = 2000

const BOARD_TYPES = new Set(['shape', 'binding', 'page', 'asset'])

let idle: { editor: Editor; records: number } | undefined

/**
 * An editor that holds only the records that one job needs, loaded from the source on demand. So a job's cost
 * depends on what it touches, not on the board's size, and one editor serves every board in turn.
 *
 * @example
 * const changes = await WorkingSet.over(source, (set) => {
 *   set.open([id])
 *   set.edit((editor) => editor.nudgeShapes([id], { x: 10, y: 0 }))
 *   return set.changes()
 * })
 */
export class WorkingSet {
  /** Every record that has been in the editor, as the source has it. */
  private readonly originals = new Map<string, TLRecord | undefined>()
  private readonly opened = new Set<TLShapeId>()

  private constructor(
    readonly editor: Editor,
    readonly source: Source,
  ) {}

  /** Lends an editor to `job`. The editor is discarded if the job throws anything but a `Problem`. */
  static async over<T>(source: Source, job: (set: WorkingSet) => T | Promise<T>): Promise<T> {
    const lease = idle ?? { editor: createHeadlessEditor(), records: 0 }
    idle = undefined
    const set = new WorkingSet(lease.editor, source)
    try {
      const outcome = await settle(() => job(set))
      lease.records += set.weight()
      if (!idle && lease.records < MOST_RECORDS_PER_EDITOR) {
        set.empty()
        idle = lease
      }
      return unwrap(outcome)
    } finally {
      if (idle !== lease) lease.editor.dispose()
    }
  }

  /** Loads records, with those that their geometry depends on. */
  load(ids: Iterable<string>): void {
    // Load copies: tldraw caches measurements by record identity, even those made before the font loaded.
    const found = withDependencies(this.source, ids, this.originals).map((record) => ({ ...record }))
    for (const record of found) this.originals.set(record.id, record)
    if (found.length > 0) this.writeRaw(found, [])
  }

  /** Loads shapes for editing, with all that an edit can affect: their descendants and bound arrows. */
  open(ids: Iterable<TLShapeId>): void {
    const needed: string[] = []
    const queue = [...ids]
    for (const id of queue) {
      if (this.opened.has(id)) continue
      this.opened.add(id)
      needed.push(id, ...this.source.bindingsOf(id).map((binding) => binding.id))
      queue.push(...this.source.childIds(id))
    }
    this.load(needed)
  }

  /** Runs editor calls, and gives the records that they and their side effects changed. */
  edit(calls: (editor: Editor) => void): TLRecord[] {
    const { editor } = this
    const { added, updated, removed } = editor.store.extractingChanges(() =>
      // Locks are enforced later, on the diff. The editor would silently drop a change to a locked shape.
      editor.run(() => calls(editor), { history: 'ignore', ignoreShapeLock: true }),
    )
    for (const record of Object.values(added)) {
      if (BOARD_TYPES.has(record.typeName) && !this.originals.has(record.id)) {
        this.originals.set(record.id, this.source.get(record.id))
      }
    }
    return [...Object.values(added), ...Object.values(updated).flat(), ...Object.values(removed)]
  }

  /** Writes records as they are, with none of the editor's side effects. */
  writeRaw(puts: TLRecord[], removals: TLRecord[]): void {
    const byId = (records: TLRecord[]): RecordsDiff<TLRecord>['added'] =>
      Object.fromEntries(records.map((record) => [record.id, record]))
    const diff = { added: byId(puts), updated: {}, removed: byId(removals) }
    this.editor.run(() => this.editor.store.applyDiff(diff, { runCallbacks: false }), { history: 'ignore' })
  }

  /** How the editor now differs from the source. */
  changes(): Changes {
    const changes: Changes = new Map()
    for (const [id, before] of this.originals) {
      const after = this.editor.store.get(id as TLRecord['id'])
      if (after !== before && !isEqual(after, before)) changes.set(id, { before, after })
    }
    return changes
  }

  private weight(): number {
    const { originals, editor } = this
    if (originals.size >= MOST_RECORDS_PER_EDITOR) return originals.size
    const records = Array.from(originals, ([id, before]) => editor.store.get(id as TLRecord['id']) ?? before)
    return originals.size + Math.floor(JSON.stringify(records).length / RECORD_LENGTH)
  }

  private empty(): void {
    const { store } = this.editor
    this.writeRaw(
      [],
      [...this.originals.keys()].flatMap((id) => store.get(id as TLRecord['id']) ?? []),
    )
    // With no animation frames the store never flushes its history. Adding a listener forces a flush.
    store.listen(() => {})()
  }
}
