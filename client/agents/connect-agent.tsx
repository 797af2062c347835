import './agents.css'
import { type ReactNode, useState } from 'react'
import { connectLines } from '../../protocol/connect.ts'
import { Choices } from '../ui/choices.tsx'
import { CopyLine } from '../ui/copy-line.tsx'

const LINES = connectLines(location.origin)

/** The two steps from nothing to an agent's first drawing. `request` is what to ask it. */
export function ConnectAgent({ request }: { request: string }): ReactNode {
  const [{ host, where, line }, setChosen] = useState(LINES[0]!)
  return (
    <div className="connect-agent">
      <Choices
        label="Your agent"
        choices={LINES.map((each) => each.host)}
        chosen={host}
        onChoose={(choice) => setChosen(LINES.find((each) => each.host === choice)!)}
      />
      <p>1. {where}</p>
      <CopyLine text={line} what="the line that connects it" />
      <p>2. Then ask it</p>
      <CopyLine text={request} what="the request" />
    </div>
  )
}
