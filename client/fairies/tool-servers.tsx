import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useDialogs } from 'tldraw'
import { isProblem } from '../../protocol/problem.ts'
import { count, some } from '../../protocol/wording.ts'
import { useServer } from '../access/server-context.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { useBoardAction, useBoardQuery } from '../panel/use-board-query.ts'
import { Dialog } from '../ui/dialog.tsx'
import { Field, type Fields, Form } from '../ui/form.tsx'

function ServersDialog(): ReactNode {
  const { board } = useBoard()
  const servers = useBoardQuery('fairies', 'listToolServers').data?.servers ?? []
  const remove = useBoardAction('removeToolServer', 'The server was not removed')
  const [needsClient, setNeedsClient] = useState(false)
  const add = useMutation({
    onError: (error) => isProblem(error, 'bad_input') && error.field === 'clientId' && setNeedsClient(true),
    mutationFn: ({ name = '', url = '', token, tools, clientId, clientSecret }: Fields) =>
      call('addToolServer', {
        board: board.id,
        name: name.trim(),
        url,
        token: token || undefined,
        clientId,
        clientSecret,
        tools: tools?.match(/[^\s,]+/g) ?? undefined,
      }),
  })
  const pending = add.data?.signIn ? add.data : undefined
  return (
    <Dialog title="Outside MCP servers">
      <p className="quiet">
        Anyone who may edit this board can have a fairy use these tools, with your token or sign-in.
      </p>
      {servers.map(({ name, host, tools, needsSignIn }) => (
        <div key={name} className="panel-line">
          <span className="grow">
            <strong>{name}</strong>{' '}
            <span className="quiet">{`${host} · ${count(tools.length, 'tool')}: ${some(tools, 6)}`}</span>
            {needsSignIn && <span role="status"> Its sign-in has ended. Add it again.</span>}
          </span>
          <button
            className="button small outlined"
            aria-label={`Remove ${name}`}
            onClick={() => remove.mutate({ name })}
          >
            Remove
          </button>
        </div>
      ))}
      <Form clears action={add}>
        <label>
          Name
          <input name="name" required autoFocus placeholder="tracker" />
        </label>
        <label>
          URL
          <input name="url" type="url" required placeholder="https://tracker.example/mcp" />
        </label>
        <label>
          Token, if it needs one
          <input name="token" type="password" autoComplete="off" placeholder="Leave empty to sign in" />
        </label>
        <label>
          Tools that fairies may use
          <input name="tools" placeholder="All that it has now" />
        </label>
        {needsClient && (
          <>
            <Field label="Client ID" name="clientId" autoComplete="off" />
            <Field
              label="Client secret, if it has one"
              name="clientSecret"
              type="password"
              autoComplete="off"
            />
          </>
        )}
        <button className="button primary">{add.isPending ? 'Connecting…' : 'Add the server'}</button>
      </Form>
      {pending && (
        <p role="status" className="panel-line">
          <span className="grow">{pending.host} wants you to sign in.</span>
          <a
            className="button primary"
            href={pending.signIn}
            target="_blank"
            rel="noreferrer"
            onClick={() => add.reset()}
          >
            Sign in to add {pending.name}
          </a>
        </p>
      )}
    </Dialog>
  )
}

/** Says which outside servers the fairies have, and lets the owner change that. */
export function ToolServers(): ReactNode {
  const { isOwner } = useServer()
  const { addDialog } = useDialogs()
  const names = useBoardQuery('fairies', 'listToolServers').data?.servers.map(({ name }) => name) ?? []
  if (!isOwner && names.length === 0) return null
  return (
    <div className="panel-line fairy-budget">
      <span className="quiet grow">
        {names.length > 0 ? `Outside tools: ${names.join(', ')}` : 'No outside tools'}
      </span>
      {isOwner && (
        <button className="button small" onClick={() => addDialog({ component: ServersDialog })}>
          Servers
        </button>
      )}
    </div>
  )
}
