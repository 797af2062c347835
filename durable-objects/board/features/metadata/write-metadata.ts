import { isEqual } from '@tldraw/utils'
import type { TLShapeId } from 'tldraw'
import { hasRole } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { sortedBy } from '../../../../protocol/lists.ts'
import { type Metadata, type Section, threadsInFile } from '../../../../protocol/metadata.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { ImportedRelations } from '../../../workspace/catalog/relations-in-file.ts'
import { writeThreads } from '../comments/in-file.ts'
import { endsOf } from '../library/content.ts'
import type { MetadataDeps } from './deps.ts'
import type { Import } from './import.ts'
import { readMetadata } from './read-metadata.ts'

const entriesOf = <Entry>(section: Record<string, Entry> = {}): [string, Entry][] => Object.entries(section)

/** Stores a file's metadata, but for its relations. It tells no agent of anything, and makes no zone. */
export function writeMetadata(deps: MetadataDeps, given: Metadata, how: Import): void {
  const { sources, tours, areas, pins } = deps
  const { actor, isExact, idOf } = how
  const now = readMetadata(deps, actor)

  /** Writes the entries that differ, and with no entry removes one. `keyOf` gives a key as the board has it. */
  function apply<Entry>(
    mine: Record<string, Entry> = {},
    theirs: Record<string, Entry> | undefined,
    write: (key: TLShapeId, entry?: Entry) => void,
    keyOf: (key: string) => string | undefined = (key) => key,
  ): void {
    const wanted = new Map(entriesOf(theirs).map(([key, entry]) => [keyOf(key), entry]))
    for (const key of isExact ? Object.keys(mine) : []) if (!wanted.has(key)) write(key as TLShapeId)
    for (const [key, entry] of wanted)
      if (key && (!Object.hasOwn(mine, key) || (isExact && !isEqual(mine[key], entry))))
        write(key as TLShapeId, entry)
  }

  apply(now.tours, given.tours, (name, stops) => {
    if (!stops) return void tours.remove(name)
    tours.put({
      name,
      stops: stops.map(({ shapes, text }) => ({ shapes: shapes.flatMap((id) => idOf(id) ?? []), text })),
    })
    if (tours.all().length > LIMITS.tours)
      throw new Problem('too_large', `A board has ${LIMITS.tours} tours at most.`)
  })
  if (actor.guest) return
  if (given.repository && (isExact || !now.repository)) sources.repository = given.repository
  apply(now.policy, given.policy, (_key, text) => (deps.policy.text = text ?? ''))
  apply(now.areaNotes, given.areaNotes, (frame, note) => areas.setNote(frame, note ?? null, actor.name), idOf)
  apply(
    now.pins,
    given.pins,
    (shape, pin) => {
      pins.remove([shape])
      // People's pins come first, and no agent can remove one, so an agent cannot import one either.
      const kind = pin?.isAgent ? 'agent' : 'person'
      if (pin)
        pins.add(
          actor.kind === 'agent' ? actor : { id: `${kind}:${pin.by}`, name: pin.by, kind },
          [shape],
          pin.reason,
        )
    },
    idOf,
  )
  writeTasks(deps, now.tasks ?? {}, given.tasks ?? {}, how)
  writeThreads(deps, threadsInFile(given), how)
  // `drawroom check --fix` reads and writes the files that these name.
  if (!isExact || !hasRole(actor, 'owner')) return
  apply(now.sources, given.sources, (key, stamp) =>
    stamp ? sources.setValidated(key, stamp) : sources.removeStamp(key),
  )
  apply(now.pictures, given.pictures, (path, picture) => sources.keepPicture(path, picture ?? false))
}

function writeTasks(
  { tasks, shapes }: MetadataDeps,
  mine: Section<'tasks'>,
  theirs: Section<'tasks'>,
  { isExact, idOf }: Import,
): void {
  for (const id of isExact ? Object.keys(mine) : []) if (!theirs[id]) tasks.remove(id)
  const byTitle = new Map(entriesOf(mine).map(([id, { title }]) => [title, id]))
  const inOrder = sortedBy(entriesOf(theirs), ([id]) => Number(id.slice(1)))
  const fresh = inOrder.filter(([id, task]) =>
    isExact ? !isEqual(mine[id], task) : !byTitle.has(task.title),
  )
  const ids = new Map(inOrder.map(([id, { title }]) => [id, isExact ? id : byTitle.get(title)]))
  for (const [id, { by }] of fresh) ids.set(id, tasks.reserve(by, isExact ? id : undefined))
  for (const [id, { after = [], shapes: linked = [], ...fields }] of fresh) {
    tasks.write(ids.get(id)!, {
      ...fields,
      after: after.flatMap((each) => ids.get(each) ?? []),
      shapes: linked
        .flatMap((each) => idOf(each) ?? [])
        .map((record) => ({ id: shapes.nameOf(record), record })),
    })
  }
}

/** A file's relations under the ids that their shapes have now, for the workspace to store. */
export function relationsToImport(
  records: MetadataDeps['records'],
  { relations, kinds }: Metadata,
  { isExact, idOf }: Import,
): ImportedRelations {
  const imported: Required<ImportedRelations> = { relations: {}, kinds: kinds ?? {}, isExact, ends: {} }
  for (const [shape, targets] of entriesOf(relations)) {
    const record = records.get(idOf(shape) ?? '')
    if (record?.typeName !== 'shape') continue
    imported.relations[record.id] = Object.fromEntries(
      entriesOf(targets).map(([target, each]) => [
        target,
        each.board || !each.shape ? each : { ...each, shape: idOf(each.shape) },
      ]),
    )
    const ends = endsOf(records, record)
    if (ends) imported.ends[record.id] = ends
  }
  return imported
}
