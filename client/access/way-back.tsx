import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { FIRST_OWNER } from '../../protocol/actor.ts'
import { type Fields, Form } from '../ui/form.tsx'
import { addPasskey } from './passkeys.ts'
import { useServer } from './server-context.ts'
import { useAccess } from './use-access.ts'

/** Whether this member would need a new invitation to sign in again. */
export function useLacksWayBack(): boolean {
  const { member } = useServer()
  const { data } = useAccess('listSignIns', !!member && member !== FIRST_OWNER)
  return member !== FIRST_OWNER && !!data?.signIns.every(({ kind }) => kind === 'session')
}

export function AddPasskey({ onAdded, isPrimary }: { onAdded?(): void; isPrimary?: boolean }): ReactNode {
  const add = useMutation<void, Error, Fields>({ mutationFn: addPasskey, onSuccess: onAdded })
  return (
    <Form action={add}>
      <button className={`button ${isPrimary ? 'primary' : 'outlined'}`}>Add a passkey</button>
    </Form>
  )
}

export const WayBackNotice = (): ReactNode =>
  useLacksWayBack() && (
    <div className="plate way-back">
      <p>Only this browser knows you. Add a passkey, so that you can sign in again.</p>
      <AddPasskey />
    </div>
  )
