import { type UseMutationResult, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useEditor, useToasts } from 'tldraw'
import { hasRole } from '../../protocol/actor.ts'
import { mayDirectAgents, refusalOfGuest } from '../../protocol/guests.ts'
import type { Topic } from '../../protocol/notices.ts'
import { type Input, type OperationName, OPERATIONS, type Output } from '../../protocol/operations.ts'
import { call, queries, reasonOf } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { PendingWrite, useSingleMutation } from '../ui/pending-write.ts'
import { withShapeNames } from './shape-names.ts'

/** Refetches the queries of a topic, or of all topics if none is given. */
export async function refetchTopic(topic?: Topic): Promise<void> {
  const queryKey = topic ? ['board', topic] : ['board']
  // Cancel first: a first fetch in flight would otherwise be kept, though it may predate the change.
  await queries.cancelQueries({ queryKey })
  await queries.invalidateQueries({ queryKey })
}

/**
 * Queries the open board, and refetches when the board announces a change to `topic`. `staleIn` gives a
 * polling interval for data that changes with time alone. It should return false when it can, as each read
 * wakes the board.
 */
export function useBoardQuery<Name extends OperationName>(
  topic: Topic,
  name: Name,
  input?: Input<Name>,
  staleIn?: (output: Output<Name>) => number | false,
): UseQueryResult<Output<Name>> {
  const { board } = useBoard()
  return useQuery({
    queryKey: ['board', topic, name, input],
    queryFn: () => call(name, { ...input, board: board.id } as never) as Promise<Output<Name>>,
    enabled: !refusalOfGuest(board, OPERATIONS[name]),
    placeholderData: (earlier) => earlier,
    refetchInterval: ({ state: { data } }) => (data && staleIn ? staleIn(data) : false),
  })
}

/** Keyed by operation and not by component, since a menu item unmounts before its write is done. */
const pendingWrites: Partial<Record<OperationName, PendingWrite>> = {}
const pendingWriteOf = (name: OperationName): PendingWrite => (pendingWrites[name] ??= new PendingWrite())

/** A write to the open board, made once the server has the person's own edits. A failure is a toast with this title, if one is given. */
export function useBoardAction<Name extends OperationName>(
  name: Name,
  failure?: string,
): UseMutationResult<Output<Name>, Error, Input<Name>> {
  const { board, saves } = useBoard()
  const editor = useEditor()
  const { addToast } = useToasts()
  return useSingleMutation(
    {
      async mutationFn(input: Input<Name>) {
        await saves.saved()
        return call(name, { ...input, board: board.id } as never) as Promise<Output<Name>>
      },
      onError: (error) =>
        void (
          failure &&
          withShapeNames(editor, board.id, reasonOf(error)).then((description) =>
            addToast({ severity: 'error', title: failure, description }),
          )
        ),
    },
    pendingWriteOf(name),
  )
}

export const useCanEdit = (): boolean => hasRole(useBoard().board, 'editor')

export const useCanDirect = (): boolean => mayDirectAgents(useBoard().board)
