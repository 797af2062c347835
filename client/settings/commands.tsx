import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useToasts } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { Command } from '../../protocol/operations/commands.ts'
import { clip } from '../../protocol/wording.ts'
import { GrantRow } from '../access/grant-row.tsx'
import { call, queries } from '../api.ts'
import { COMMANDS } from '../steering/use-commands.ts'
import { Field, type Fields, Form } from '../ui/form.tsx'
import { undoToast } from '../ui/toasts.ts'
import { Section } from './section.tsx'

export function Commands(): ReactNode {
  const { data, error } = useQuery({ queryKey: COMMANDS, queryFn: () => call('listCommands', {}) })
  const refetch = (): Promise<void> => queries.invalidateQueries({ queryKey: COMMANDS })
  const [edited, setEdited] = useState<Command>()
  const { addToast } = useToasts()
  const put = (name: string, text: string): Promise<void> => call('setCommand', { name, text }).then(refetch)
  const save = useMutation({
    mutationFn: ({ name = '', text = '' }: Fields) => put(name.replace(/^\//, ''), text),
    onSuccess: () => setEdited(undefined),
  })
  async function remove({ name, text }: Command): Promise<void> {
    await call('removeCommand', { name }).then(refetch)
    addToast(undoToast(`/${name} was removed`, () => void put(name, text)))
  }
  return (
    <Section id="commands" title="Commands for agents" error={error}>
      <ul className="grants" aria-labelledby="commands">
        {data?.commands.map((command) => (
          <GrantRow
            key={command.name}
            title={`/${command.name}`}
            facts={[command.by ? `By ${command.by}` : 'Built in', clip(command.text, 160)]}
            verb="Remove"
            revoke={command.by ? () => remove(command) : undefined}
          >
            <button
              type="button"
              className="button outlined"
              aria-label={`Edit: /${command.name}`}
              onClick={() => setEdited(command)}
            >
              Edit
            </button>
          </GrantRow>
        ))}
      </ul>
      <Form key={edited?.name} action={save} clears>
        <Field
          label="Name"
          name="name"
          required
          placeholder="threats"
          autoComplete="off"
          defaultValue={edited?.name}
        />
        <label>
          What the agent is told
          <textarea
            name="text"
            required
            autoFocus={!!edited}
            maxLength={LIMITS.commandLength}
            defaultValue={edited?.text}
          />
        </label>
        <button className="button primary">Save command</button>
      </Form>
    </Section>
  )
}
