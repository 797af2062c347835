import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { quote } from '../../protocol/wording.ts'

/** Models write Markdown. It shows as it was typed until the parser has loaded, which it may not while offline. */
function AgentText({ text }: { text: string }): ReactNode {
  const { data } = useQuery({
    queryKey: ['formatted'],
    queryFn: () => import('./formatted.tsx'),
    staleTime: 'static',
  })
  return data ? <data.Formatted text={text} /> : <p>{text}</p>
}

interface Props {
  text: string
  isAgents: boolean
  /** Of a request to a team. */
  members?: string[]
}

export function MessageText({ text, isAgents, members }: Props): ReactNode {
  return (
    <>
      {isAgents ? <AgentText text={text} /> : <p>{text}</p>}
      {members && <p className="quiet">In a team with {members.map((name) => quote(name)).join(', ')}</p>}
    </>
  )
}
