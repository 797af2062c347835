import type { TLPageId } from '@tldraw/tlschema'
import type { BoardCopy } from '../../../canvas/draw/on-copy.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import { draw as drawHere, type Drawn, type DrawRequest } from '../../../canvas/draw/draw.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { DrawInput } from '../../../protocol/operations/draw.ts'
import { isProblem, Problem, unwrap } from '../../../protocol/problem.ts'
import type { DrawDeps } from './deps.ts'
import type { DrawServices } from './services.ts'

/** A batch of up to this many items holds up the board's tabs for less than the trip to the studio would. */
const SMALL_BATCH = 60

/** Works out the changes that a draw comes to, and stores nothing: on the board if it is small and needs no layout, or else in the studio. */
export const workOut = async (
  deps: DrawDeps,
  request: DrawRequest,
  outline: Outline,
  services: DrawServices,
): Promise<Drawn> => (await tryHere(deps, request, outline)) ?? inStudio(deps, request, outline, services)

const sizeOf = ({ shapes = [], arrows = [], remove = [] }: DrawInput): number =>
  shapes.length + arrows.length + remove.length

const needsLayout = (): never => {
  throw new Problem('unavailable', 'Only the studio lays out graphs.')
}

async function tryHere(
  { records, fonts }: DrawDeps,
  request: DrawRequest,
  outline: Outline,
): Promise<Drawn | undefined> {
  if (sizeOf(request.input) > SMALL_BATCH || request.diagrams || request.input.mermaid) return undefined
  try {
    return await drawHere(
      request,
      { source: records, outline },
      { fonts, engine: needsLayout, mermaid: needsLayout },
    )
  } catch (error) {
    if (!isProblem(error, 'unavailable')) throw error
    outline.revert()
    return undefined
  }
}

async function inStudio(
  deps: DrawDeps,
  request: DrawRequest,
  outline: Outline,
  services: DrawServices,
  // A board of several full pages would not fit in one call, so the studio asks for the pages that it needs.
  pages: TLPageId[] | undefined = deps.shapes.count() > LIMITS.pageShapes ? [] : undefined,
): Promise<Drawn> {
  // Trying here may have waited for a font, and the records and the entries of a copy must agree.
  await deps.outlines.current()
  const reply = unwrap(await services.drawInStudio(request, copyOf(deps, outline, pages)))
  if ('lacks' in reply) return inStudio(deps, request, outline, services, [...pages!, reply.lacks])
  const { entries, ...drawn } = reply
  for (const [id, entry] of entries) {
    if (entry) outline.put(entry)
    else outline.delete(id)
  }
  return drawn
}

const copyOf = ({ records }: DrawDeps, outline: Outline, pages?: TLPageId[]): BoardCopy => ({
  records: pages ? [...records.offPages(), ...pages.flatMap((page) => records.onPage(page))] : records.all(),
  entries: outline.all(),
  pages,
})
