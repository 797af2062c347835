import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { type ReactNode } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { allBoards } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { type Input } from '../../protocol/operations.ts'
import { type Board } from '../../protocol/operations/boards.ts'
import { count } from '../../protocol/wording.ts'
import { call } from '../api.ts'
import { ago } from '../library/ago.ts'
import { Checkbox, Field, type Fields } from '../ui/form.tsx'

/** The fields in which a member says how much access a link, a token or an app gets. */

export const ROLE_NAMES = { editor: 'Can edit', commenter: 'Can comment', viewer: 'Can view' }

const ALL_BOARDS = '*'
const HOUR = 3600
const EXPIRIES: [seconds: number | '', label: string][] = [
  ['', 'Never'],
  [HOUR, 'In an hour'],
  [24 * HOUR, 'In a day'],
  [168 * HOUR, 'In 7 days'],
  [720 * HOUR, 'In 30 days'],
]

export const termsOf = ({ expiresIn, board, shared, ...fields }: Fields): Input<'createToken'> =>
  ({
    ...fields,
    board: board === ALL_BOARDS ? undefined : board,
    shared: shared ? true : undefined,
    expiresIn: expiresIn && Number(expiresIn),
  }) as Input<'createToken'>

export const useAllBoards = (): UseQueryResult<Board[]> =>
  useQuery({ queryKey: ['boards', { all: true }], queryFn: () => allBoards(call) })

/** Boards of one title are told apart by their size, their last change and the start of their address. */
function boardChoicesOf(boards: Board[]): [string, string][] {
  const byTitle = Map.groupBy(boards, ({ title }) => title.toLowerCase())
  return boards.map(({ id, title, shapes, updatedAt }) => [
    id,
    byTitle.get(title.toLowerCase())!.length > 1
      ? `${title} (${count(shapes, 'shape')}, changed ${ago(updatedAt)}, /b/${id.slice(0, 4)}…)`
      : title,
  ])
}

const unchosen = <option value="">Choose…</option>

/** With `mustChoose`, nothing is chosen in advance. */
export const LinkTerms = ({ mustChoose }: { mustChoose?: boolean }): ReactNode => (
  <div className="form-row">
    <label>
      Role
      <select name="role" required>
        {mustChoose && unchosen}
        <SelectOptions of={Object.entries(ROLE_NAMES)} />
      </select>
    </label>
    <label>
      Expires
      <select name="expiresIn">
        <SelectOptions of={EXPIRIES} />
      </select>
    </label>
  </div>
)

export function TokenTerms({ name, mustChoose }: { name?: string; mustChoose?: boolean }): ReactNode {
  const { data: boards = [] } = useAllBoards()
  return (
    <>
      <Field
        label="Name on its edits"
        name="name"
        required
        maxLength={LIMITS.nameLength}
        defaultValue={name}
        autoComplete="off"
      />
      <label>
        Board
        <select name="board" required>
          {mustChoose && unchosen}
          <option value={ALL_BOARDS}>All boards</option>
          <SelectOptions of={boardChoicesOf(boards)} />
        </select>
      </label>
      <LinkTerms mustChoose={mustChoose} />
      <Checkbox label="Let every editor direct this agent" name="shared" />
    </>
  )
}
