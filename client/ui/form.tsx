import type { UseMutationResult } from '@tanstack/react-query'
import type { ComponentProps, ReactNode } from 'react'
import { reasonOf } from '../api.ts'

export type Fields = Record<string, string>

interface Props<Result> {
  /** Receives the fields that are not empty, and the submit button's value if it has a name. */
  action: UseMutationResult<Result, Error, Fields>
  className?: string
  /** Empties the fields once it has been accepted. */
  clears?: boolean
  children: ReactNode
}

/** A form that is sent once at a time, keeps what was typed, and says why it was refused. */
export function Form<Result>({ action, className = '', clears, children }: Props<Result>): ReactNode {
  return (
    <form
      className={`form ${className}`}
      aria-busy={action.isPending}
      onSubmit={(event) => {
        event.preventDefault()
        const form = event.currentTarget
        const data = new FormData(form, (event.nativeEvent as SubmitEvent).submitter)
        if (!action.isPending)
          action.mutate(Object.fromEntries([...data].filter(([, value]) => value)) as Fields, {
            onSuccess: () => clears && form.reset(),
          })
      }}
    >
      {children}
      {action.isError && <p role="alert">{reasonOf(action.error)}</p>}
    </form>
  )
}

type InputProps = ComponentProps<'input'> & { label: string }

export const Field = ({ label, ...input }: InputProps): ReactNode => (
  <label>
    {label}
    <input {...input} />
  </label>
)

export const Checkbox = ({ label, ...input }: InputProps): ReactNode => (
  <label className="check">
    <input type="checkbox" {...input} />
    {label}
  </label>
)
