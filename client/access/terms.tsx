import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { allBoards } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input } from '../../protocol/operations.ts'
import type { Board } from '../../protocol/operations/boards.ts'
import { call } from '../api.ts'
import { Field, type Fields } from '../ui/form.tsx'

/** The fields in which the owner says how much access a link, a token or an app gets. */

export const ROLE_NAMES = { editor: 'Can edit', commenter: 'Can comment', viewer: 'Can view' }

const HOUR = 3600
const EXPIRIES: [seconds: number | '', label: string][] = [
  ['', 'Never'],
  [HOUR, 'In an hour'],
  [24 * HOUR, 'In a day'],
  [168 * HOUR, 'In 7 days'],
  [720 * HOUR, 'In 30 days'],
]

export const termsOf = ({ expiresIn, ...fields }: Fields): Input<'createToken'> =>
  ({ ...fields, expiresIn: expiresIn && Number(expiresIn) }) as Input<'createToken'>

export const useAllBoards = (): UseQueryResult<Board[]> =>
  useQuery({
    queryKey: ['boards', { all: true }],
    queryFn: () => allBoards(call),
  })

export const LinkTerms = (): ReactNode => (
  <div className="form-row">
    <label>
      Role
      <select name="role">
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

export function TokenTerms({ name }: { name?: string }): ReactNode {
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
        <select name="board">
          <option value="">All boards</option>
          <SelectOptions of={boards.map(({ id, title }) => [id, title])} />
        </select>
      </label>
      <LinkTerms />
    </>
  )
}
