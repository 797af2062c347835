import { type ReactNode, useEffect } from 'react'
import { Centred } from '../board/states.tsx'
import { Message } from '../ui/message.tsx'

export function LinkEndedPage(): ReactNode {
  useEffect(() => void (document.title = 'This link does not work · Drawroom'), [])
  return (
    <Centred>
      <Message
        heading="h1"
        icon="link"
        title="This link does not work"
        detail="It was revoked, has expired or is cut short. Ask the person who sent it for a new one."
      >
        <a className="button outlined" href="/">
          Go to Drawroom
        </a>
      </Message>
    </Centred>
  )
}
