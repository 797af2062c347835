import type { TLShapeId } from '@tldraw/tlschema'
import { idsOf } from '../../../protocol/lists.ts'
import type { ShapeLink } from '../../../protocol/operations/common.ts'
import { Problem } from '../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../protocol/wording.ts'
import type { Core } from './core.ts'

export type LinkDeps = Pick<Core, 'shapes' | 'records' | 'outlines' | 'drawingQueue'>

/** The shapes that a call names. A name that is not on the board waits for the drawing queue, so a `serial` operation must not pass one. */
export async function linksTo(
  { shapes, records, outlines, drawingQueue }: LinkDeps,
  names: string[] = [],
  field?: string,
): Promise<ShapeLink[]> {
  const links = new Map<string, ShapeLink>()
  for (const [i, name] of names.entries()) {
    const found = shapes.idOf(name)
    const record =
      found && records.get(found)
        ? found
        : (await drawingQueue.read(() => outlines.current())).require(name, field ?? `shapes[${i}]`).id
    links.set(record, { id: shapes.nameOf(record), record })
  }
  return [...links.values()]
}

/** An id may have a comma in it, and a query joins ids with commas. So a lone value is split unless a shape has it as its id. */
export function namesListedIn({ shapes }: Pick<Core, 'shapes'>, given: string[]): string[] {
  const [only = '', other] = given
  if (other || !only.includes(',') || shapes.idOf(only)) return given
  return only.split(',').flatMap((name) => name.trim() || [])
}

/** Shapes that are on the board, or once were. */
export const requireKnownShapes = ({ shapes }: Pick<Core, 'shapes'>, names: string[]): TLShapeId[] =>
  names.map((name, i) => {
    const id = shapes.idOf(name)
    if (id) return id
    const hint = didYouMean(name, idsOf(shapes.rows()).map(shapes.nameOf, shapes))
    throw new Problem('unknown_shape', `no shape has had the id ${quote(name)}.${hint}`, `shapes[${i}]`)
  })

export function withIdsListed<Given extends { ids?: string[] }>(deps: LinkDeps, input: Given): Given {
  return { ...input, ids: input.ids && namesListedIn(deps, input.ids) }
}
