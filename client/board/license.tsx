import type { ReactNode } from 'react'
import { AllBoardsLink, Message } from '../ui/message.tsx'
import { Centred } from './states.tsx'

const LOOPBACK = /^(localhost|\[::1]|127(\.\d+){3})$/

/** Whether tldraw counts this address as production, where it hides an editor that has no valid key. */
export const needsLicenseKey = (): boolean =>
  location.protocol === 'https:' && !LOOPBACK.test(location.hostname)

export const LicenseMessage = ({ hasKey }: { hasKey: boolean }): ReactNode => (
  <Centred>
    <Message
      heading="h1"
      icon="lock"
      title={hasKey ? "tldraw has not accepted this server's key" : 'This server needs a tldraw licence key'}
      detail={`${
        hasKey
          ? 'The key has expired, or is for another domain.'
          : 'tldraw shows its editor over HTTPS only with a key.'
      } The server's owner gets one from tldraw and sets it as TLDRAW_LICENSE_KEY. The board is safe, and agents can work on it meanwhile.`}
    >
      <AllBoardsLink />
      <a className="button primary" href="https://tldraw.dev/pricing" rel="noreferrer">
        Get a key
      </a>
    </Message>
  </Centred>
)
