import type { TLShapeId } from 'tldraw'
import { mergeDrawing } from '../../../canvas/formats/merge-drawing.ts'
import { replaceDrawing } from '../../../canvas/formats/replace-drawing.ts'
import { lintsOf } from '../../../canvas/lints/lints.ts'
import { type Changes, shapesIn } from '../../../canvas/schema.ts'
import { idsOf } from '../../../protocol/lists.ts'
import type { Input } from '../../../protocol/operations.ts'
import { Problem, unwrap } from '../../../protocol/problem.ts'
import { some } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import type { ImportedRelations } from '../../workspace/catalog/relations-in-file.ts'
import { refuseIfChanged, retryIfStale } from '../core/conflicts.ts'
import type { Core } from '../core/core.ts'
import { fatesIn } from '../core/fates.ts'
import type { MetadataDeps } from '../features/metadata/deps.ts'
import type { Import } from '../features/metadata/import.ts'
import { relationsToImport, writeMetadata } from '../features/metadata/write-metadata.ts'
import type { DrawDeps } from './deps.ts'
import type { DrawReply } from './draw.ts'
import { othersWork } from './others-work.ts'
import type { DrawServices } from './services.ts'
import { type PackedDrawing, unpackDrawing } from './packed-drawing.ts'
import { workOnCopy } from './work-on-copy.ts'
import { seemsToReadPage } from '../../../canvas/script/reach.ts'
import { requirePage } from '../../../canvas/outline/find-page.ts'

/** Operations that come to a diff of tldraw's own records, whose new shapes get their names as they are committed. */

interface Imported extends Pick<Input<'import'>, 'page' | 'replace' | 'expect' | 'updatedAt'> {
  drawing: PackedDrawing
}

export async function importDrawing(
  deps: DrawDeps & MetadataDeps & Pick<Core, 'info'>,
  { drawing: packed, page, replace, expect, updatedAt }: Imported,
  caller: Caller,
  services: DrawServices,
): Promise<DrawReply & { relations?: ImportedRelations }> {
  const { records, agents, info, shapes } = deps
  const { actor } = caller
  unwrap(await services.storeUploads())
  const drawing = unpackDrawing(packed)
  const outline = replace ? undefined : await deps.outlines.current()
  if ((expect ?? records.clock) !== records.clock || (updatedAt && updatedAt !== info.summary().updatedAt))
    throw new Problem('stale', `the board is at clock ${records.clock}. Nothing was replaced.`, 'expect')
  const {
    changes,
    renamed = [],
    ids,
  } = outline
    ? mergeDrawing(drawing, records, outline, page)
    : { changes: replaceDrawing(drawing.records, records.each()) }
  const repairs = [
    ...drawing.repairs,
    ...(renamed.length > 0 ? [`ids that the board already has: ${some(renamed, 12)}`] : []),
  ]

  // A file with no metadata, such as one from stock tldraw, leaves the board's alone.
  const metadata = agents.restraintsOn(actor).fences.length > 0 ? undefined : drawing.metadata
  const inFile = new Set<string>(idsOf(drawing.records))
  const how: Import = {
    actor,
    isExact: !!replace && actor.kind === 'person' && !actor.guest,
    idOf: (id) => (inFile.has(id) ? ((ids?.get(id) ?? id) as TLShapeId) : undefined),
  }
  return apply(
    deps,
    caller,
    'import',
    changes,
    { repairs, notes: drawing.notes },
    {
      isWholeBoard: replace || shapes.count() === 0,
      afterCommit() {
        if (metadata) writeMetadata(deps, metadata, how)
        return metadata && !actor.guest ? { relations: relationsToImport(records, metadata, how) } : {}
      },
    },
  )
}

export function exec(
  deps: DrawDeps,
  input: Input<'exec'>,
  caller: Caller,
  services: DrawServices,
): Promise<DrawReply & { result: unknown; logs: string[] }> {
  return retryIfStale(async () => {
    const outline = await deps.outlines.current()
    const start = deps.records.clock
    const pages = deps.records.pages()
    const page = input.page === undefined ? pages[0]! : requirePage(pages, input.page)
    const needs = {
      whole: seemsToReadPage(input.code) ? [page.id] : [],
      outlined: [],
      // Any text between quotes may be a shape's id.
      shapes: input.code.split(/['"`]/).flatMap((text) => outline.named(text)?.id ?? []),
      isShownOnly: caller.actor.guest !== undefined,
    }
    const { changes, result, logs } = await workOnCopy(deps, needs, (copy) =>
      services.execInStudio(input, copy),
    )
    refuseIfChanged(deps, shapesIn(changes), start)
    return apply(deps, caller, 'exec', changes, { repairs: [], result: JSON.parse(result) as unknown, logs })
  })
}

/** What `afterCommit` returns is a part of the reply, which a repeat of the call gets too. */
async function apply<Extra extends { repairs: string[]; notes?: string[] }>(
  deps: DrawDeps,
  caller: Caller,
  operation: string,
  changes: Changes,
  extra: Extra,
  { isWholeBoard, afterCommit }: { isWholeBoard?: boolean; afterCommit?(): object } = {},
): Promise<DrawReply & Extra> {
  const { idempotency, commit, outlines, cursors } = deps
  const written = shapesIn(changes)
  const reply = idempotency.keep(caller, () => {
    const { clock } = commit(caller.actor, operation, changes, { isWholeBoard })
    const added = afterCommit?.()
    const fates = fatesIn(deps, changes)
    const notes = [...(extra.notes ?? []), ...othersWork(deps, written, fates, caller.actor)]
    return { clock, ...fates, moved: [], lints: [], ...extra, ...added, notes }
  })

  const outline = await outlines.current()
  const entries = written.flatMap((id) => outline.get(id) ?? [])
  const last = entries.at(-1)
  if (last && caller.actor.kind === 'agent')
    cursors.show(caller.actor, { x: last.x + last.w, y: last.y + last.h, page: last.page })
  return { ...reply, lints: lintsOf(outline, entries) }
}
