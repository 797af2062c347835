import { type ComponentProps, type ReactNode, useEffect } from 'react'
import { Centred } from '../board/states.tsx'
import { Message } from './message.tsx'

export function DeadEnd(props: Pick<ComponentProps<typeof Message>, 'icon' | 'title' | 'detail'>): ReactNode {
  useEffect(() => void (document.title = `${props.title} · Drawroom`), [props.title])
  return (
    <Centred>
      <Message heading="h1" {...props}>
        <a className="button outlined" href="/">
          Go to Drawroom
        </a>
      </Message>
    </Centred>
  )
}
