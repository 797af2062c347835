import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { readRequest } from '../../protocol/team-request.ts'

/** Models write Markdown. It shows as it was typed until the parser has loaded, which it may not while offline. */
function AgentText({ text }: { text: string }): ReactNode {
  const { data } = useQuery({
    queryKey: ['formatted'],
    queryFn: () => import('./formatted.tsx'),
    staleTime: 'static',
  })
  return data ? <data.Formatted text={text} /> : <p>{text}</p>
}

/** What was said, without the instructions that the board adds for a team's lead. */
export function MessageText({ text, isAgents }: { text: string; isAgents: boolean }): ReactNode {
  const { words, members } = readRequest(text)
  return (
    <>
      {isAgents ? <AgentText text={words} /> : <p>{words}</p>}
      {members && <p className="quiet">In a team with {members}</p>}
    </>
  )
}
