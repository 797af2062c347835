import { type TLShapeId } from '@tldraw/tlschema'
import { mergeDrawing } from '../../../canvas/formats/merge-drawing.ts'
import type { Drawing } from '../../../canvas/formats/read-tldr.ts'
import { lintsOf } from '../../../canvas/lints/lints.ts'
import { type Changes, shapesIn } from '../../../canvas/schema.ts'
import type { StudioApi } from '../../../canvas/studio-api.ts'
import type { Input } from '../../../protocol/operations.ts'
import { unwrap } from '../../../protocol/problem.ts'
import { some } from '../../../protocol/wording.ts'
import type { Caller } from '../../replies.ts'
import type { Parts } from '../parts.ts'
import { copyOf, othersWork, refuseIfChanged, untilFresh } from './conflicts.ts'
import type { DrawReply } from './draw.ts'

/** Operations that come to a diff of tldraw's own records, whose new shapes get their names as they are committed. */

export async function importDrawing(
  parts: Parts,
  { drawing, page, storeImages }: { drawing: Drawing; page?: string; storeImages(): Promise<void> },
  caller: Caller,
): Promise<DrawReply> {
  await storeImages()
  const { changes, renamed } = mergeDrawing(drawing, parts.records, await parts.outlines.current(), page)
  const repairs = [
    ...drawing.repairs,
    ...(renamed.length > 0 ? [`ids that the board already has: ${some(renamed, 12)}`] : []),
  ]
  return apply(parts, caller, 'import', changes, { repairs })
}

export function exec(
  parts: Parts,
  { input, studio }: { input: Input<'exec'>; studio: StudioApi['exec'] },
  caller: Caller,
): Promise<DrawReply & { result: unknown; logs: string[] }> {
  return untilFresh(async () => {
    const outline = await parts.outlines.current()
    const start = parts.records.clock
    const { changes, result, logs } = unwrap(await studio(input, copyOf(parts, outline)))
    refuseIfChanged(parts, shapesIn(changes), start)
    return apply(parts, caller, 'exec', changes, { repairs: [], result: JSON.parse(result) as unknown, logs })
  })
}

async function apply<Extra extends { repairs: string[] }>(
  parts: Parts,
  caller: Caller,
  operation: string,
  changes: Changes,
  extra: Extra,
): Promise<DrawReply & Extra> {
  const { shapes, replies, commit, outlines, cursors } = parts
  const written = shapesIn(changes)
  const reply = replies.keep(caller, () => {
    const { clock } = commit(caller.actor, operation, changes)
    const fate = (id: TLShapeId): string =>
      !changes.has(id)
        ? 'updated'
        : !changes.get(id)!.after
          ? 'removed'
          : changes.get(id)!.before
            ? 'updated'
            : 'created'
    const [created, updated, removed] = ['created', 'updated', 'removed'].map((kind) =>
      written.filter((id) => fate(id) === kind).map((id) => shapes.nameOf(id)),
    ) as [string[], string[], string[]]
    const notes = othersWork(parts, written, { updated, removed }, caller.actor)
    return { clock, created, updated, removed, moved: [], notes, lints: [], ...extra }
  })

  const outline = await outlines.current()
  const entries = written.flatMap((id) => outline.get(id) ?? [])
  const last = entries.at(-1)
  if (last && caller.actor.kind === 'agent')
    cursors.show(caller.actor, { x: last.x + last.w, y: last.y + last.h, page: last.page })
  return { ...reply, lints: lintsOf(outline, entries) }
}
