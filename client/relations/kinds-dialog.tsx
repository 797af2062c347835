import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import { call } from '../api.ts'
import { refetchTopic, useBoardQuery } from '../panel/use-board-query.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Checkbox, Field, type Fields, Form } from '../ui/form.tsx'

export function KindsDialog(): ReactNode {
  const kinds = useBoardQuery('relations', 'listKinds').data?.kinds ?? []
  const save = useMutation({
    mutationFn: ({ name = '', meaning, flags, remove }: Fields) =>
      remove ? call('removeKind', { name: remove }) : call('setKind', { name, meaning, flags: !!flags }),
    onSuccess: () => refetchTopic('relations'),
  })
  return (
    <Dialog title="Kinds of relation, for all boards">
      {kinds.map(({ name, meaning, flags, builtIn }) => (
        <div key={name} className="panel-line">
          <span className="grow">
            <strong>{name}:</strong>{' '}
            <span className="quiet">
              {meaning} {flags && 'A change flags it.'}
            </span>
          </span>
          {!builtIn && (
            <button
              className="button small outlined"
              aria-label={`Remove ${name}`}
              onClick={() => save.mutate({ remove: name })}
            >
              Remove
            </button>
          )}
        </div>
      ))}
      <Form clears action={save}>
        <Field
          label="Name of a new kind, or of one to change"
          name="name"
          required
          maxLength={LIMITS.nameLength}
          placeholder="implements"
        />
        <Field label="What it means" name="meaning" maxLength={LIMITS.readmeLength} />
        <Checkbox label="A change to what it points at flags it for review" name="flags" />
        <button className="button primary">Save the kind</button>
      </Form>
    </Dialog>
  )
}
