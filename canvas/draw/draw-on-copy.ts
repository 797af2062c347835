import type { TLShapeId } from 'tldraw'
import { type BoardCopy, CopiedBoard, type DoneOnCopy } from '../editor/board-copy.ts'
import type { Entry } from '../outline/entry.ts'
import { draw, type Drawn, type DrawRequest } from './draw.ts'

export interface DrawnOnCopy extends Drawn {
  /** The entries that changed, with undefined for a removed shape. */
  entries: Map<TLShapeId, Entry | undefined>
}

/** Runs a `draw` that is too slow for the board's Durable Object. */
export const drawOnCopy = (
  request: DrawRequest,
  copy: BoardCopy,
  tools: Parameters<typeof draw>[2],
): Promise<DoneOnCopy<DrawnOnCopy>> =>
  CopiedBoard.run(copy, async (board) => {
    const { outline } = board
    const drawn = await draw(request, board, tools)
    return { ...drawn, entries: new Map([...outline.earlier.keys()].map((id) => [id, outline.get(id)])) }
  })
