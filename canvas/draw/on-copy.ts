import type { TLPageId, TLRecord, TLShapeId } from 'tldraw'
import { Problem } from '../../protocol/problem.ts'
import { type Source, sourceOf } from '../editor/source.ts'
import type { Entry } from '../outline/entry.ts'
import { Outline } from '../outline/outline.ts'
import { draw, type DrawRequest, type Drawn } from './draw.ts'

/** A snapshot of a board, for work that is too slow to run in the board's Durable Object. */
export interface BoardCopy {
  records: TLRecord[]
  entries: Entry[]
  /** Set on a partial copy: the pages whose shapes are in `records`. */
  pages?: TLPageId[]
}

export interface DrawnOnCopy extends Drawn {
  /** The entries that changed, with undefined for a removed shape. */
  entries: Map<TLShapeId, Entry | undefined>
}

/** Runs `draw` on a copy. If it needs a page that a partial copy lacks, returns only that page's id. */
export async function drawOnCopy(
  request: DrawRequest,
  copy: BoardCopy,
  tools: Parameters<typeof draw>[2],
): Promise<DrawnOnCopy | { lacks: TLPageId }> {
  const outline = new Outline(copy.entries)
  const source = sourceOf(copy.records)
  const absent = new Map<string, TLPageId>()
  for (const { id, page } of copy.entries)
    if (copy.pages && !copy.pages.includes(page)) absent.set(id, page).set(page, page)
  let lacks: TLPageId | undefined
  const present = <Id extends string>(id: Id): Id => {
    if ((lacks ??= absent.get(id))) throw new Problem('unavailable', 'The copy lacks a page.')
    return id
  }
  const partial: Source = {
    ...source,
    get: (id) => source.get(id) ?? source.get(present(id)),
    childIds: (parent) => source.childIds(present(parent)),
    bindingsOf: (id) => source.bindingsOf(present(id)),
  }
  try {
    const drawn = await draw(request, { source: partial, outline }, tools)
    return lacks
      ? { lacks }
      : { ...drawn, entries: new Map([...outline.earlier.keys()].map((id) => [id, outline.get(id)])) }
  } catch (error) {
    if (lacks) return { lacks }
    throw error
  }
}
