import type { ReactNode } from 'react'
import { readRequest } from '../../protocol/team-request.ts'

/** What was said, without the instructions that the board adds for a team's lead. */
export function MessageText({ text }: { text: string }): ReactNode {
  const { words, members } = readRequest(text)
  return (
    <>
      <p>{words}</p>
      {members && <p className="quiet">In a team with {members}</p>}
    </>
  )
}
