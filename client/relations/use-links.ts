import type { UseQueryResult } from '@tanstack/react-query'
import { atom, type TLShape, useEditor } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { useBoard } from '../board/board-context.ts'
import { showLinked } from '../board/show-linked.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

/** Milliseconds between polls for changes on other boards, which this one is not told of. Polling wakes no board. */
export const LIBRARY_POLL_INTERVAL = 10_000

export const useRelations = (): UseQueryResult<Output<'listRelations'>> =>
  useBoardQuery(
    'relations',
    'listRelations',
    undefined,
    ({ relations }) => relations.length > 0 && LIBRARY_POLL_INTERVAL,
  )

/** While the board is filtered by a kind: that kind, and its arrows. */
export const filter = atom<{ kind: string; arrows: Set<string> } | undefined>('filter', undefined)

export const visibilityOf = ({ id, type }: TLShape): 'hidden' | 'inherit' =>
  type === 'arrow' && filter.get()?.arrows.has(id) === false ? 'hidden' : 'inherit'

/** Goes to a place on this board at once, and to any other address once the server has the person's edits. */
export function useGo(): (url: string) => void {
  const editor = useEditor()
  const { board, saves } = useBoard()
  return (url) => {
    const { pathname, searchParams } = new URL(url, location.href)
    if (pathname === `/b/${board.id}`) showLinked(editor, searchParams)
    else void saves.saved().then(() => location.assign(url))
  }
}
