import type { ReactNode } from 'react'
import { DefaultSpinner } from 'tldraw'
import { UnsentNotice } from '../sync/unsent-notice.tsx'
import { AllBoardsLink, Message } from '../ui/message.tsx'
import { Screen } from '../ui/screen.tsx'

export const Centred = ({ children }: { children: ReactNode }): ReactNode => (
  <Screen>
    <main className="centred">{children}</main>
  </Screen>
)

export const Loading = (): ReactNode => (
  <Centred>
    <p className="board-loading after-a-moment" role="status">
      <DefaultSpinner /> Opening…
    </p>
  </Centred>
)

export const NotFound = ({ wasOpen }: { wasOpen: boolean }): ReactNode => (
  <Centred>
    <Message
      heading="h1"
      icon={wasOpen ? 'trash' : 'question-mark'}
      title={wasOpen ? 'This board was deleted' : 'Board not found'}
      detail={
        wasOpen
          ? 'Someone deleted it while you had it open.'
          : 'It may have been deleted, or the link may be cut short.'
      }
    >
      <a className="button primary" href="/">
        All boards
      </a>
    </Message>
    <UnsentNotice />
  </Centred>
)

export const Failed = ({ title, detail }: { title: string; detail: string }): ReactNode => (
  <Centred>
    <Message heading="h1" icon="warning-triangle" title={title} detail={detail}>
      <AllBoardsLink />
      <button className="button primary" onClick={() => location.reload()}>
        Try again
      </button>
    </Message>
    <UnsentNotice />
  </Centred>
)
