import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { allBoards } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Input } from '../../protocol/operations.ts'
import type { Board } from '../../protocol/operations/boards.ts'
import { call } from '../api.ts'
import type { Fields } from '../ui/form.tsx'

/** The fields in which the owner says how much access a link, a token or an app gets. */

export const ROLE_NAMES = { editor: 'Can edit', viewer: 'Can view' }

const HOUR = 3600
const EXPIRIES = {
  Never: '',
  'In an hour': HOUR,
  'In a day': 24 * HOUR,
  'In 7 days': 168 * HOUR,
  'In 30 days': 720 * HOUR,
}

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
        {Object.entries(ROLE_NAMES).map(([role, name]) => (
          <option key={role} value={role}>
            {name}
          </option>
        ))}
      </select>
    </label>
    <label>
      Expires
      <select name="expiresIn">
        {Object.entries(EXPIRIES).map(([name, seconds]) => (
          <option key={name} value={seconds}>
            {name}
          </option>
        ))}
      </select>
    </label>
  </div>
)

export function TokenTerms({ name }: { name?: string }): ReactNode {
  const { data: boards = [] } = useAllBoards()
  return (
    <>
      <label>
        Name on its edits
        <input name="name" required maxLength={LIMITS.nameLength} defaultValue={name} autoComplete="off" />
      </label>
      <label>
        Board
        <select name="board">
          <option value="">All boards</option>
          {boards.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <LinkTerms />
    </>
  )
}
