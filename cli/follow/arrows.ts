import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { importedBy } from './imports/languages.ts'
import type { Lookup } from './imports/lookup.ts'
import type { Card } from './state.ts'

export interface Link {
  from: string
  to: string
}

function readerIn(root: string): Lookup['read'] {
  const texts = new Map<string, string | undefined>()
  return (path) => {
    try {
      if (!texts.has(path)) texts.set(path, readFileSync(resolve(root, path), 'utf8'))
    } catch {
      texts.set(path, undefined)
    }
    return texts.get(path)
  }
}

/** The arrows to draw and to remove, so that those from the cards of `paths` match their files' imports. */
export function arrowChanges(
  root: string,
  cards: Card[],
  paths: Set<string>,
): { added: Link[]; removed: Link[] } {
  const ids = new Map(cards.filter(({ isDeleted }) => !isDeleted).map(({ path, id }) => [path, id]))
  const lookup = { files: new Set(ids.keys()), read: readerIn(root) }
  const added: Link[] = []
  const removed: Link[] = []
  for (const { id: from, path, imports, arrows } of cards.filter((card) => paths.has(card.path))) {
    const wanted = importedBy(path, imports, lookup).map((file) => ids.get(file)!)
    added.push(...wanted.filter((to) => !arrows.includes(to)).map((to) => ({ from, to })))
    removed.push(...arrows.filter((to) => !wanted.includes(to)).map((to) => ({ from, to })))
  }
  return { added, removed }
}
