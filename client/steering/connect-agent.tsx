import './connect-agent.css'
import { type ReactNode, useState } from 'react'
import { connectLines } from '../../protocol/connect.ts'
import { useServer } from '../access/server-context.ts'
import { Choices } from '../ui/choices.tsx'
import { CopyLine } from '../ui/copy-line.tsx'

/** The two steps from nothing to an agent's first drawing. `request` is what to ask it. */
export function ConnectAgent({ request }: { request: string }): ReactNode {
  const { mode } = useServer()
  const lines = connectLines(location.origin, mode)
  const [{ host, where, line }, setChosen] = useState(lines[0]!)
  return (
    <div className="connect-agent">
      <Choices
        label="Your agent"
        choices={lines.map((each) => each.host)}
        chosen={host}
        onChoose={(choice) => setChosen(lines.find((each) => each.host === choice)!)}
      />
      <p>1. {where}</p>
      <CopyLine text={line} what="the line that connects it" />
      <p>
        2.{' '}
        {mode === 'hosted' ? 'Let it sign in, allow it on the page that opens, then ask it' : 'Then ask it'}
      </p>
      <CopyLine text={request} what="the request" />
    </div>
  )
}
