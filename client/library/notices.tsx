import type { ComponentProps, ReactNode } from 'react'
import { queries, reasonOf } from '../api.ts'
import { Message } from '../ui/message.tsx'

/** An empty or error state, in place of a list, the map or the graph. */
export const Notice = ({
  children,
  ...message
}: Omit<ComponentProps<typeof Message>, 'children'> & { children?: ReactNode }): ReactNode => (
  <div className="plate">
    <Message {...message}>{children}</Message>
  </div>
)

export const AllBoardsLink = (): ReactNode => (
  <a className="button outlined" href="/">
    All boards
  </a>
)

export const LoadFailed = ({ what, error }: { what: string; error: unknown }): ReactNode => (
  <div role="alert">
    <Notice icon="warning-triangle" title={`${what} did not load`} detail={reasonOf(error)}>
      <button
        className="button outlined"
        onClick={() => void queries.invalidateQueries({ queryKey: ['boards'] })}
      >
        Try again
      </button>
    </Notice>
  </div>
)
