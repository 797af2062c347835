import type { ReactNode } from 'react'
import { fetchJson, SESSION_PATH } from '../api.ts'
import { useBoardChange } from '../ui/use-board-change.ts'
import { useServer } from './server-context.ts'

export function SignOutButton(): ReactNode {
  const { mode } = useServer()
  const signOut = useBoardChange('You were not signed out', async () => {
    await fetchJson('DELETE', SESSION_PATH)
    location.assign('/')
  })
  if (mode === 'local') return null
  return (
    <button className="button outlined sign-out" onClick={() => signOut.mutate()}>
      Sign out
    </button>
  )
}
