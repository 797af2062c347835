import { TLDOCUMENT_ID, type TLRecord } from '@tldraw/tlschema'
import { withDependencies } from '../../../canvas/editor/source.ts'
import { foreignPageOf } from '../../../canvas/exporters/foreign-page.ts'
import { toMermaid } from '../../../canvas/formats/to-mermaid.ts'
import type { ForeignPage } from '../../../canvas/importers/foreign-drawing.ts'
import { comparisonOf } from '../../../canvas/render/comparison.ts'
import { loadedJson, withFonts } from '../../../canvas/text/fonts.ts'
import { isCard } from '../../../cards/record.ts'
import { LIMITS, megabytes } from '../../../protocol/limits.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Metadata } from '../../../protocol/metadata.ts'
import type { Input } from '../../../protocol/operations.ts'
import { grown, overlaps, type Rect, union } from '../../../shapes/geometry.ts'
import { lintsOf } from '../../../canvas/lints/lints.ts'
import { requirePage } from '../../../canvas/outline/find-page.ts'
import { entriesToShow } from '../../../canvas/render/subject.ts'
import { idsOf } from '../../../protocol/lists.ts'
import { ICON_ID } from '../../../shapes/icons/files.ts'
import { artOf, iconUrl } from '../../../shapes/icons/icon-picture.tsx'
import type { Caller } from '../../idempotency-store.ts'
import { internal } from '../core/handler.ts'
import { withIdsListed } from '../core/shape-links.ts'
import { readMetadata } from '../features/metadata/read-metadata.ts'
import type { ReadDeps } from './deps.ts'
import { type PictureContent, pictureContentOf } from './picture-content.ts'
import { RecordSnapshot, type SnapshotDeps } from './record-snapshot.ts'

interface Choice {
  ids?: string[]
  page?: string
  view?: Rect
}

export const picture = internal(
  { serial: true, isRead: true },
  async (
    deps: ReadDeps,
    input: Choice,
    { actor }: Caller,
  ): Promise<PictureContent & { title: string; clock: number; lints: string[] }> => {
    const { outlines, records, info, readings } = deps
    const outline = await outlines.current()
    const { view } = input
    const entries = entriesToShow(outline, records.pages(), withIdsListed(deps, input)).filter(
      (entry) => !view || overlaps(view, union([grown(entry, 1), entry.title ?? entry])),
    )
    readings.note(actor, 'look', records.clock, entries)
    return {
      ...pictureContentOf(deps, entries, actor),
      title: info.summary().title,
      clock: records.clock,
      lints: lintsOf(outline, entries),
    }
  },
)

/** Like `picture`, of what has changed since a snapshot. */
export const comparison = internal(
  { serial: true, passive: true, isRead: true },
  async (
    deps: ReadDeps,
    { compare, compareTo, page }: Pick<Input<'export'>, 'compare' | 'compareTo' | 'page'>,
    { actor }: Caller,
  ): ReturnType<typeof picture> => {
    const { snapshots, records, info, fonts, sources } = deps
    const earlier = snapshots.recordsOf(snapshots.require(actor, compare!, 'compare'))
    const later = compareTo
      ? snapshots.recordsOf(snapshots.require(actor, compareTo, 'compareTo'))
      : records.all()
    const subject = await withFonts(fonts, () => comparisonOf(earlier, later, page))
    const surroundings = Object.fromEntries(subject.records.filter(isCard).map(({ id }) => [id, {}]))
    return {
      ...subject,
      surroundings,
      repository: sources.repository,
      title: info.summary().title,
      clock: records.clock,
      lints: [],
    }
  },
)

/** The records of a `.tldr` file: the whole board, or some shapes with the frames that they are in. */
export const file = internal(
  { serial: true, passive: true, isRead: true },
  async (
    deps: ReadDeps & SnapshotDeps,
    input: Choice,
    { actor }: Caller,
  ): Promise<{ title: string; snapshot: RecordSnapshot; metadata?: Metadata }> => {
    const { outlines, records, info } = deps
    const { title } = info.summary()
    if (!input.ids?.length && input.page === undefined)
      return { title, metadata: readMetadata(deps, actor), snapshot: new RecordSnapshot(deps) }

    const outline = await outlines.current()
    const pages = records.pages()
    const chosen = [
      ...entriesToShow(outline, pages, withIdsListed(deps, input)),
      ...(input.ids?.length ? [] : [requirePage(pages, input.page!)]),
    ]
    const ids = idsOf(withDependencies(records, [TLDOCUMENT_ID, ...idsOf<{ id: string }>(chosen)]))
    return { title, snapshot: new RecordSnapshot(deps, ids.toSorted()) }
  },
)

/** For another program's file: the chosen page or shapes, or else every page. `icons` are data URLs. */
export const foreignPages = internal(
  { serial: true, isRead: true },
  async (
    deps: ReadDeps,
    input: Choice,
  ): Promise<{ title: string; pages: ForeignPage[]; assets: TLRecord[]; icons: Record<string, string> }> => {
    const { outlines, records, info, sources } = deps
    const outline = await outlines.current()
    const all = records.pages()
    const choices =
      !input.ids?.length && input.page === undefined
        ? all.map(({ id }) => ({ page: id }))
        : [withIdsListed(deps, input)]
    let room = LIMITS.foreignBytes
    const pages = choices.map((choice) => {
      const entries = entriesToShow(outline, all, choice)
      const { name } = all.find(({ id }) => id === (entries[0]?.page ?? choice.page)) ?? all[0]!
      const page = foreignPageOf(name, entries, records, sources.repository)
      if ((room -= JSON.stringify(page).length) >= 0) return page
      throw new Problem(
        'too_large',
        `Such a file holds ${megabytes(LIMITS.foreignBytes)} of shapes at most. Export by page or by ids.`,
      )
    })
    const shown = new Set(pages.flatMap(({ items }) => items.flatMap(({ content }) => content ?? [])))
    const assets = [...shown].flatMap((id) => records.get(id) ?? [])
    const icons = await withFonts(deps.fonts, () =>
      [...shown].flatMap((id) => {
        const art = ICON_ID.test(id) && artOf(id, loadedJson)
        return art ? [[id, iconUrl(art, 'black', 0)]] : []
      }),
    )
    return { title: info.summary().title, pages, assets, icons: Object.fromEntries(icons) }
  },
)

export const mermaid = internal(
  { serial: true, isRead: true },
  async (deps: ReadDeps, input: Choice): Promise<{ title: string; text: string }> => {
    const { outlines, records, info } = deps
    const outline = await outlines.current()
    return {
      title: info.summary().title,
      text: toMermaid(
        outline,
        entriesToShow(outline, records.pages(), withIdsListed(deps, input)),
        deps.sources.repository,
      ),
    }
  },
)
