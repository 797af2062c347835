import type { ReactNode } from 'react'
import { type TLUiDialogProps, useDialogs } from 'tldraw'
import { some } from '../../protocol/wording.ts'
import { fetchJson, SESSION_PATH } from '../api.ts'
import { downloadUnsent } from '../sync/unsent-notice.tsx'
import { allUnsent, discardUnsent, type Entry } from '../sync/unsent-store.ts'
import { Dialog } from '../ui/dialog.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { useServer } from './server-context.ts'
import { AddPasskey, useLacksWayBack } from './way-back.tsx'

/** Leaves no board's content in this browser for its next user. */
const useSignOut = (): ReturnType<typeof useLibraryAction<void>> =>
  useLibraryAction('You were not signed out', async () => {
    await fetchJson('DELETE', SESSION_PATH)
    await discardUnsent(await allUnsent())
    location.assign('/')
  })

function UnsentDialog({ entries, onClose }: TLUiDialogProps & { entries: Entry[] }): ReactNode {
  const signOut = useSignOut()
  const titles = [...new Set(entries.map(([, { title }]) => `“${title}”`))]
  return (
    <Dialog title="Some edits are not saved">
      <div className="form">
        <p>Only this browser has your latest edits to {some(titles, 5)}. Signing out deletes them.</p>
        <button className="button primary" onClick={onClose}>
          Stay signed in
        </button>
        <button className="button outlined" onClick={() => downloadUnsent(entries)}>
          Download them
        </button>
        <button className="button outlined" onClick={() => signOut.mutate()}>
          Delete them and sign out
        </button>
      </div>
    </Dialog>
  )
}

function LockOutDialog({ onClose, onSignOut }: TLUiDialogProps & { onSignOut(): void }): ReactNode {
  const leave = (): void => (onClose(), onSignOut())
  return (
    <Dialog title="You have no passkey">
      <div className="form">
        <p>Without one, you will need a new invitation to sign in again.</p>
        <AddPasskey isPrimary onAdded={leave} />
        <button className="button outlined" onClick={leave}>
          Sign out anyway
        </button>
      </div>
    </Dialog>
  )
}

export function SignOutButton(): ReactNode {
  const lacksWayBack = useLacksWayBack()
  const { mode } = useServer()
  const { addDialog } = useDialogs()
  const signOut = useSignOut()
  if (mode === 'local') return null

  async function begin(): Promise<void> {
    const entries = await allUnsent()
    if (entries.length === 0) signOut.mutate()
    else addDialog({ component: (props) => <UnsentDialog {...props} entries={entries} /> })
  }

  return (
    <button
      className="button outlined sign-out"
      onClick={() =>
        lacksWayBack
          ? addDialog({ component: (props) => <LockOutDialog {...props} onSignOut={() => void begin()} /> })
          : void begin()
      }
    >
      Sign out
    </button>
  )
}
