import { isDeepStrictEqual as isEqual } from 'node:util'
import type { TLRecord } from '@tldraw/tlschema'
import { isRecord } from '../../protocol/json-schema.ts'
import { compact, type Metadata } from '../../protocol/metadata.ts'
import type { Finding, Versions } from './merge-shapes.ts'
import { isClean, mergeValues, mergeWhole } from './merge-values.ts'

/** Merges pages, assets, and the document with its title and metadata. */

type Entries = Record<string, unknown>

/** The command works these out, so ours stands where both sides differ. */
const DERIVED = ['sources', 'pictures', 'comments']

const metadataIn = (record: TLRecord | undefined): Metadata =>
  isRecord(record?.meta.drawroom) ? record.meta.drawroom : {}

/** Both sides may have made a task `t3`. Theirs then gets a new number. */
function withTasksApart({ base, ours, theirs }: Versions<Metadata>): Metadata {
  const all = Object.keys({ ...base.tasks, ...ours.tasks, ...theirs.tasks })
  let last = Math.max(0, ...all.map((id) => Number(id.slice(1))))
  const tasks = Object.entries(theirs.tasks ?? {})
  const isTaken = (id: string, title: string): boolean =>
    !base.tasks?.[id] && (ours.tasks?.[id]?.title ?? title) !== title
  const ids = new Map(tasks.map(([id, { title }]) => [id, isTaken(id, title) ? `t${++last}` : id]))
  const renumbered = tasks.map(([id, task]) => [
    ids.get(id),
    { ...task, ...compact({ after: task.after?.map((each) => ids.get(each) ?? each) }) },
  ])
  return { ...theirs, tasks: Object.fromEntries(renumbered) }
}

function mergeMetadata(
  given: Versions<Metadata>,
  onConflict: (path: string[], ourValue: unknown, value: unknown) => void,
): Metadata {
  const { base, ours, theirs } = { ...given, theirs: withTasksApart(given) } as Versions<
    Record<string, Entries | undefined>
  >
  const { repository: _url, ...sections } = { ...ours, ...theirs }
  const merged = Object.keys(sections).map((section) => {
    const entries = Object.keys({ ...ours[section], ...theirs[section] }).flatMap((key) => {
      const versions = [base, ours, theirs].map((side) => side[section]?.[key]) as [unknown, unknown, unknown]
      const [mine, other] = (DERIVED.includes(section) ? mergeWhole : mergeValues)(...versions)
      if (mine && other && !isClean([mine, other]) && !DERIVED.includes(section))
        onConflict([section, key], mine, other)
      // One that was removed on a side and changed on the other stays.
      return (mine ?? other) ? [[key, mine ?? other]] : []
    })
    return [section, Object.fromEntries(entries)]
  })
  const [repository] = mergeWhole(given.base.repository, given.ours.repository, given.theirs.repository)
  return compact({ ...Object.fromEntries(merged), repository }) as Metadata
}

/** `needed` are the pages and assets that the merged shapes are on or show, which stay even if a side removed them. */
export function mergeOtherRecords(
  versions: Versions<TLRecord[]>,
  needed: Set<unknown>,
): { records: TLRecord[]; conflicts: Finding[] } {
  const isOther = ({ typeName }: TLRecord): boolean => typeName !== 'shape' && typeName !== 'binding'
  const [base, ours, theirs] = [versions.base, versions.ours, versions.theirs].map(
    (records) => new Map(records.filter(isOther).map((record) => [record.id, record])),
  )
  const conflicts: Finding[] = []
  const records = [...new Map([...theirs!, ...ours!])].flatMap(([id, either]): TLRecord[] => {
    const [was, mine, other] = [base!.get(id), ours!.get(id), theirs!.get(id)]
    if (!mine || !other) return !was || needed.has(id) || !isEqual(was, either) ? [either] : []
    if (mine.typeName === 'asset') return [mergeWhole(was, mine, other)[0]!]
    const [record, rival] = mergeValues(was, mine, other) as [TLRecord & { name: string }, { name: string }]
    if (record.name !== rival.name)
      conflicts.push({ path: [id, 'name'], ourValue: record.name, value: rival.name })
    if (record.typeName !== 'document' || !(mine.meta.drawroom ?? other.meta.drawroom)) return [record]
    const metadata = { base: metadataIn(was), ours: metadataIn(mine), theirs: metadataIn(other) }
    // A file with no metadata at all says nothing about it.
    if (!mine.meta.drawroom) metadata.ours = metadata.base
    if (!other.meta.drawroom) metadata.theirs = metadata.base
    const drawroom = mergeMetadata(metadata, (path, ourValue, value) =>
      conflicts.push({ path: [id, 'meta', 'drawroom', ...path], ourValue, value }),
    )
    return [{ ...record, meta: { ...record.meta, drawroom } } as TLRecord]
  })
  const hasPage = records.some(({ typeName }) => typeName === 'page')
  return {
    records: hasPage ? records : [...records, ...versions.ours.filter(({ typeName }) => typeName === 'page')],
    conflicts,
  }
}
