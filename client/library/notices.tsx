import type { ComponentProps, ReactNode } from 'react'
import { reasonOf, refetchLibrary } from '../api.ts'
import { Message } from '../ui/message.tsx'

/** An empty or error state, in place of a list, the map or the graph. */
export const Notice = (props: ComponentProps<typeof Message>): ReactNode => (
  <div className="plate">
    <Message {...props} />
  </div>
)

export const LoadFailed = ({ what, error }: { what: string; error: unknown }): ReactNode => (
  <div role="alert">
    <Notice icon="warning-triangle" title={`${what} did not load`} detail={reasonOf(error)}>
      <button className="button outlined" onClick={() => void refetchLibrary()}>
        Try again
      </button>
    </Notice>
  </div>
)
