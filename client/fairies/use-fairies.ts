import type { UseQueryResult } from '@tanstack/react-query'
import type { Editor } from 'tldraw'
import type { Input, Output } from '../../protocol/operations.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

export type ListedFairy = Output<'listFairies'>['fairies'][number]

export const useFairies = (): UseQueryResult<Output<'listFairies'>> => useBoardQuery('fairies', 'listFairies')

/** A spot near the middle of the view, offset by the fairy's id so that summoned fairies do not overlap. */
export function placeIn(editor: Editor, id: string): Input<'updateFairy'>['place'] {
  const { x, y } = editor.getViewportPageBounds().center
  return {
    page: editor.getCurrentPageId(),
    x: x + ((Number(id.slice(1)) % 5) - 2) * (70 / editor.getZoomLevel()),
    y,
  }
}
