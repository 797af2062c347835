import type { ReactNode } from 'react'
import type { TLUiIconType } from 'tldraw'
import { Icon } from './icon.tsx'

interface Props {
  icon: TLUiIconType
  title: string
  detail: string
  heading?: 'h1' | 'h2'
  /** What can be done about it. */
  children?: ReactNode
}

/** An empty, missing or error state, in place of content. */
export function Message({ icon, title, detail, heading: Heading = 'h2', children }: Props): ReactNode {
  return (
    <div className="message">
      <div className="message-icon">
        <Icon name={icon} />
      </div>
      <Heading>{title}</Heading>
      <p>{detail}</p>
      <div className="message-actions">{children}</div>
    </div>
  )
}

export const AllBoardsLink = (): ReactNode => (
  <a className="button outlined" href="/">
    All boards
  </a>
)
