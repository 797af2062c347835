import { useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { Editor } from 'tldraw'
import { useEditor, useValue } from 'tldraw'
import { feedOf, tablesOfApp } from '../../cards/feed.ts'
import type { Kind, Setting } from '../../cards/kind.ts'
import { roomIn, type Size, TYPE } from '../../cards/look.ts'
import type { CardShape } from '../../cards/record.ts'
import { factsOf } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import { uploadsPath } from '../../protocol/uploads.ts'
import { call, queries } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { theme as paneTheme } from '../ui/theme.ts'
import { useWholeText, wholeTextQuery } from './use-card-text.ts'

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

const recordsOf = (editor: Editor): Parameters<typeof feedOf>[1] => ({
  get: (id) => editor.getShape(id),
  bindingsOf: (id) => editor.getBindingsInvolvingShape(id),
})

function useTablesOfApp({ id, type }: CardShape): Setting['tables'] {
  const editor = useEditor()
  const board = useBoard().board.id
  // As JSON, so that moving a table changes nothing.
  const heads = useValue(
    'tables',
    () =>
      type === 'app' &&
      JSON.stringify(
        tablesOfApp(id, recordsOf(editor)).map(([name, { text, whole }]) => [name, text, whole]),
      ),
    [editor, id, type],
  )
  return useQuery({
    queryKey: ['tables', heads],
    queryFn: () =>
      Promise.all(
        (JSON.parse(heads as string) as [string, string, string][]).map(
          async ([name, text, whole]): Promise<[string, string]> => [
            name,
            whole ? await queries.ensureQueryData(wholeTextQuery(board, whole)) : text,
          ],
        ),
      ),
    enabled: !!heads,
    staleTime: Infinity,
    gcTime: 0,
    placeholderData: (earlier) => earlier,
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
  const theme = useValue(paneTheme)
  const tasks = useQuery({
    queryKey: ['board', 'tasks', 'listTasks', undefined],
    queryFn: () => call('listTasks', { board }),
    enabled: needs === 'tasks',
    select: (listed) => (needs === 'tasks' ? listed.tasks : undefined),
  }).data
  const table = useValue('feed', () => (needs === 'feed' ? feedOf(id, recordsOf(editor)) : undefined), [
    editor,
    id,
    needs,
  ])
  const tables = useTablesOfApp(shape)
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
      tables,
      comments,
      image: picture ? { src: `${uploadsPath(board)}/${picture}` } : undefined,
    }),
    [w, h, theme, lines, tasks, feed, tables, comments, picture, board],
  )
}
