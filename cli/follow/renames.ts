import { posix } from 'node:path'
import type { Content } from './content.ts'
import type { Found } from './listing.ts'
import type { Card } from './state.ts'

type Arrival = Found & Content

/** Tests for whether a new file is a renamed one, from the surest to the least sure. */
const SIGNS: ((card: Card, file: Arrival) => boolean)[] = [
  (card, file) => card.identity === file.identity,
  (card, file) =>
    card.digest === file.digest && file.size > 0 && posix.basename(card.path) === posix.basename(file.path),
  (card, file) => card.digest === file.digest && file.size > 0,
  // Moved and rewritten at once, as by a refactoring or a checkout.
  (card, file) => !card.isDeleted && posix.basename(card.path) === posix.basename(file.path),
]

/** Maps each new file's path to the card of the vanished file that it replaces. An ambiguous match is ignored. */
export function matchRenames(orphans: Card[], arrivals: Arrival[]): Map<string, Card> {
  const matches = new Map<string, Card>()
  const left = new Set(orphans)
  for (const sign of SIGNS) {
    for (const card of left) {
      const [file, other] = arrivals.filter((arrival) => !matches.has(arrival.path) && sign(card, arrival))
      if (!file || other || [...left].some((rival) => rival !== card && sign(rival, file))) continue
      matches.set(file.path, card)
      left.delete(card)
    }
  }
  return matches
}
