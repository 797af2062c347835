import type { ShapeLink } from '../../../protocol/operations/common.ts'
import type { Parts } from '../parts.ts'

/** The shapes that a call names. It waits its turn only if a name is not one that the board can find at once. */
export async function linksTo(
  { shapes, records, outlines, serialQueue }: Parts,
  names: string[] = [],
  field?: string,
): Promise<ShapeLink[]> {
  const links = new Map<string, ShapeLink>()
  for (const [i, name] of names.entries()) {
    const found = shapes.idOf(name)
    const record =
      found && records.get(found)
        ? found
        : (await serialQueue.run(() => outlines.current())).require(name, field ?? `shapes[${i}]`).id
    links.set(record, { id: shapes.nameOf(record), record })
  }
  return [...links.values()]
}

/** An id may have a comma in it, and a query joins ids with commas. So a lone value is split unless a shape has it as its id. */
export function namesListedIn({ shapes }: Parts, given: string[]): string[] {
  const [only = '', other] = given
  if (other || !only.includes(',') || shapes.idOf(only)) return given
  return only.split(',').flatMap((name) => name.trim() || [])
}
