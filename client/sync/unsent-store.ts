import { createStore, del, entries, set } from 'idb-keyval'
import { atom, type RecordsDiff, type TLRecord, type TLShapeId } from 'tldraw'
import type { CardPart } from '../../cards/record.ts'
import type { TextDraft } from '../cards/editing/shared-text.ts'
import type { SerializedSchema } from '@tldraw/store'
import { schema } from '../../cards/schema.ts'

/** Edits that a board has not acknowledged, in IndexedDB. A tab holds a Web Lock on its own entry for as long as it is open. */

export interface StoredText {
  card: TLShapeId
  part: CardPart
  draft: TextDraft
  /** As the person last saw it. */
  text: string
}

export interface Unsent {
  board: string
  title: string
  diff?: RecordsDiff<TLRecord>
  /** The shapes that the diff adds or changes, with all that a `.tldr` file of them needs. */
  drawing?: TLRecord[]
  texts: StoredText[]
  /** Why the board would not take it. It is then never sent again. */
  refusal?: string
  /** Of the tab that stored it, which may have been of an earlier version. */
  schema?: SerializedSchema
}

export type Entry = [key: string, unsent: Unsent]

/** A page that is served by plain HTTP off loopback has no locks. There, every other tab counts as closed. */
const locks = navigator.locks as LockManager | undefined

export const withLock = (name: string, work: () => Promise<void>): Promise<void> =>
  locks?.request(name, work) ?? work()

const store = createStore('drawroom', 'unsent')

/** Changes when this tab has refused, taken up or discarded an entry. */
export const unsentVersion = atom('unsent version', 0)
export const noteUnsentChange = (): void => void unsentVersion.update((n) => n + 1)

export const putUnsent = (key: string, unsent: Unsent | undefined): Promise<void> =>
  unsent ? set(key, { schema: schema.serialize(), ...unsent }, store) : del(key, store)

/** In this version's schema. */
export const allUnsent = async (): Promise<Entry[]> =>
  (await entries<string, Unsent>(store)).map(([key, unsent]) => [key, migrated(unsent)])

function migrated(unsent: Unsent): Unsent {
  const { schema: from, diff, drawing } = unsent
  if (!from) return unsent
  const upToDate = (record: TLRecord): TLRecord => {
    const result = schema.migratePersistedRecord(record, from)
    if (result.type === 'error') throw new Error(result.reason)
    return result.value
  }
  try {
    return {
      ...unsent,
      schema: schema.serialize(),
      drawing: drawing?.map(upToDate),
      diff: diff && {
        added: mapValues(diff.added, upToDate),
        updated: mapValues(diff.updated, ([before, after]): [TLRecord, TLRecord] => [
          upToDate(before),
          upToDate(after),
        ]),
        removed: mapValues(diff.removed, upToDate),
      },
    }
  } catch {
    return { ...unsent, refusal: unsent.refusal ?? 'It was made with another version of Drawroom.' }
  }
}

const mapValues = <Value>(
  all: Record<string, Value>,
  change: (value: Value) => Value,
): Record<string, Value> => Object.fromEntries(Object.entries(all).map(([id, value]) => [id, change(value)]))

/** The entries that no open tab is sending. */
export async function leftUnsent(): Promise<Entry[]> {
  const all = await allUnsent()
  const { held = [] } = all.length > 0 && locks ? await locks.query() : {}
  return all.filter(([key]) => !held.some(({ name }) => name === key))
}

export async function discardUnsent(discarded: Entry[]): Promise<void> {
  await Promise.all(discarded.map(([key]) => putUnsent(key, undefined)))
  noteUnsentChange()
}
