import type { TLPageId } from '@tldraw/tlschema'
import { withNames } from '../../../canvas/draw/draw-diagram.ts'
import { diagramsIn, draw as drawHere, type Drawn, type DrawRequest } from '../../../canvas/draw/draw.ts'
import { namesReferredToBy } from '../../../canvas/draw/pages.ts'
import { findPage } from '../../../canvas/outline/find-page.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import type { DrawInput } from '../../../protocol/operations/draw.ts'
import { isProblem, Problem } from '../../../protocol/problem.ts'
import type { DrawDeps } from './deps.ts'
import type { DrawServices } from './services.ts'
import { type Needs, workOnCopy } from './work-on-copy.ts'

/** A batch of up to this many items holds up the board's tabs for less than the trip to the studio would. */
const SMALL_BATCH = 60
/** A page of up to this many shapes costs less to copy than a layout would to run again. */
const SMALL_PAGE = 500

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
  given: DrawRequest,
  outline: Outline,
  services: DrawServices,
): Promise<Drawn> {
  const request = withDiagramsNamed(given, outline)
  const { entries, ...drawn } = await workOnCopy(deps, needsOf(deps, request, outline), (copy) =>
    services.drawInStudio(request, copy),
  )
  for (const [id, entry] of entries) {
    if (entry) outline.put(entry)
    else outline.delete(id)
  }
  return drawn
}

/** A new name must be free on the whole board, which the studio does not see. */
function withDiagramsNamed(request: DrawRequest, outline: Outline): DrawRequest {
  const diagrams = withNames(outline, diagramsIn(request))
  return diagrams.length > 0 ? { ...request, diagrams } : request
}

function needsOf({ records, shapes }: DrawDeps, request: DrawRequest, outline: Outline): Needs {
  const { input, home } = request
  const named = [
    ...namesReferredToBy(input),
    ...(input.arrows ?? []).map(({ id }) => id),
    ...(input.arrange ?? []).flatMap(({ ids = [] }) => ids),
    ...(input.remove ?? []),
    home,
  ].flatMap((name) => (name && outline.named(name)) || [])
  const diagrams = new Set(request.diagrams?.map(({ name }) => name))
  const parts =
    diagrams.size > 0 ? outline.all().filter(({ diagram, name }) => diagrams.has(diagram ?? name)) : []
  const pages = records.pages()
  const target = input.page === undefined ? pages[0] : findPage(pages, input.page)
  const touched = new Set([...named, ...parts].map(({ page }) => page))
  if (target && (input.page !== undefined || touched.size === 0)) touched.add(target.id)
  const isWhole = (page: TLPageId): boolean =>
    input.arrange !== undefined ||
    shapes.count(page) <= SMALL_PAGE ||
    named.some((entry) => entry.page === page)
  return { whole: [...touched].filter(isWhole), outlined: [...touched], shapes: parts.map(({ id }) => id) }
}
