import { mergeDrawing } from '../../../canvas/formats/merge-drawing.ts'
import type { Drawing } from '../../../canvas/formats/read-tldr.ts'
import { replaceDrawing } from '../../../canvas/formats/replace-drawing.ts'
import { lintsOf } from '../../../canvas/lints/lints.ts'
import { type Changes, shapesIn } from '../../../canvas/schema.ts'
import type { StudioApi } from '../../../canvas/studio-api.ts'
import type { Input } from '../../../protocol/operations.ts'
import { type Outcome, Problem, unwrap } from '../../../protocol/problem.ts'
import { some } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import type { Parts } from '../parts.ts'
import { fatesIn } from './changes.ts'
import { othersWork, refuseIfChanged, untilFresh } from './conflicts.ts'
import type { DrawReply } from './draw.ts'

/** Operations that come to a diff of tldraw's own records, whose new shapes get their names as they are committed. */

interface Imported extends Pick<Input<'import'>, 'page' | 'replace' | 'expect'> {
  drawing: Drawing
  storeUploads(): Promise<Outcome<void>>
}

export async function importDrawing(
  parts: Parts,
  { drawing, page, replace, expect, storeUploads }: Imported,
  caller: Caller,
): Promise<DrawReply> {
  unwrap(await storeUploads())
  if (replace) {
    const { records } = parts
    if (expect !== undefined && expect !== records.clock)
      throw new Problem('stale', `the board is at clock ${records.clock}. Nothing was replaced.`, 'expect')
    return apply(
      parts,
      caller,
      'import',
      replaceDrawing(drawing.records, records.all()),
      {
        repairs: drawing.repairs,
      },
      true,
    )
  }
  const { changes, renamed } = mergeDrawing(drawing, parts.records, await parts.outlines.current(), page)
  const repairs = [
    ...drawing.repairs,
    ...(renamed.length > 0 ? [`ids that the board already has: ${some(renamed, 12)}`] : []),
  ]
  return apply(parts, caller, 'import', changes, { repairs }, parts.shapes.count() === 0)
}

export function exec(
  parts: Parts,
  { input, studio }: { input: Input<'exec'>; studio: StudioApi['exec'] },
  caller: Caller,
): Promise<DrawReply & { result: unknown; logs: string[] }> {
  return untilFresh(async () => {
    const outline = await parts.outlines.current()
    const start = parts.records.clock
    const { changes, result, logs } = unwrap(
      await studio(input, {
        records: caller.actor.guest ? parts.records.shown() : parts.records.all(),
        entries: outline.all(),
      }),
    )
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
  isWholeBoard = false,
): Promise<DrawReply & Extra> {
  const { idempotency, commit, outlines, cursors } = parts
  const written = shapesIn(changes)
  const reply = idempotency.keep(caller, () => {
    const { clock } = commit(caller.actor, operation, changes, { isWholeBoard })
    const fates = fatesIn(parts, changes)
    const notes = othersWork(parts, written, fates, caller.actor)
    return { clock, ...fates, moved: [], notes, lints: [], ...extra }
  })

  const outline = await outlines.current()
  const entries = written.flatMap((id) => outline.get(id) ?? [])
  const last = entries.at(-1)
  if (last && caller.actor.kind === 'agent')
    cursors.show(caller.actor, { x: last.x + last.w, y: last.y + last.h, page: last.page })
  return { ...reply, lints: lintsOf(outline, entries) }
}
