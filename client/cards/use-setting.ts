import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import { useEditor, useValue } from 'tldraw'
import { feedOf } from '../../cards/feed.ts'
import type { Kind, Setting } from '../../cards/kind.ts'
import { roomIn, type Size, TYPE } from '../../cards/look.ts'
import type { CardShape } from '../../cards/record.ts'
import { factsOf } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import { uploadsPath } from '../../protocol/uploads.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { useWholeText } from './use-card-text.ts'

/** A card's comments, permission and screenshot state. It is fetched only while the card is on screen. */
export function useCardState(
  { id, type }: CardShape,
  isOnScreen: boolean,
): Output<'getCardState'> | undefined {
  const { board, saves } = useBoard()
  const { needs } = factsOf(type)
  return useQuery({
    queryKey: ['board', needs === 'comments' ? 'comments' : 'cards', id],
    queryFn: () => saves.saved().then(() => call('getCardState', { board: board.id, id })),
    enabled: isOnScreen && (needs === 'comments' || needs === 'capture'),
    staleTime: Infinity,
  }).data
}

/** Builds a card's `Setting`. An unselected card renders only the lines that fit. */
export function useSetting(
  shape: CardShape,
  kind: Kind,
  size: Size,
  isActive: boolean,
  comments: Setting['comments'],
): Setting {
  const editor = useEditor()
  const board = useBoard().board.id
  const { id, type, props } = shape
  const { needs } = factsOf(type)
  const theme = useValue('theme', () => editor.getColorMode(), [editor])
  const tasks = useQuery({
    queryKey: ['board', 'tasks', 'listTasks', undefined],
    queryFn: () => call('listTasks', { board }),
    enabled: needs === 'tasks',
    select: (listed) => (needs === 'tasks' ? listed.tasks : undefined),
  }).data
  const table = useValue(
    'feed',
    () =>
      needs === 'feed'
        ? feedOf(id, {
            get: (each) => editor.getShape(each),
            bindingsOf: (each) => editor.getBindingsInvolvingShape(each),
          })
        : undefined,
    [editor, id, needs],
  )
  const feed = useWholeText(table).text
  const { w, h } = roomIn(size, kind.isFlush)
  const lines = isActive ? LIMITS.shownLines : Math.min(LIMITS.shownLines, Math.ceil(size.h / TYPE.small[1]))
  const picture = needs === 'capture' ? '' : props.file
  return useMemo(
    () => ({
      room: { w, h },
      theme,
      lines,
      tasks,
      feed,
      comments,
      image: picture ? { src: `${uploadsPath(board)}/${picture}` } : undefined,
    }),
    [w, h, theme, lines, tasks, feed, comments, picture, board],
  )
}
