import type { DrawInput } from '../../protocol/operations/draw.ts'
import { crossingPairsAt } from '../lints/whole-lints.ts'
import { isArrow, isSolid } from '../outline/entry.ts'
import type { Outline } from '../outline/outline.ts'

/**
 * Layouts are compared by a quick routing, which can misjudge a tangled diagram. So for a call that only tidies,
 * this returns a test to run afterwards: whether a drawing that the layout itself had placed now has more crossings.
 */
export function tidyGuardFor(outline: Outline, input: DrawInput): (() => boolean) | undefined {
  const { arrange, shapes = [], arrows = [], remove = [], mermaid, direction } = input
  const isOnlyTidy =
    arrange?.every(({ op }) => op === 'tidy') &&
    shapes.length + arrows.length + remove.length === 0 &&
    !(mermaid ?? direction)
  if (!isOnlyTidy) return undefined
  const crossings = (): number => crossingPairsAt(outline, outline.all().filter(isArrow)).length
  const before = crossings()
  return () =>
    crossings() > before &&
    [...outline.earlier.values()].every(
      (entry) => !entry || entry.laidOut || !(isSolid(entry) || entry.arrow),
    )
}
