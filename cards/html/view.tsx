import { labelOf } from '../record.ts'
import './html.css'
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { CARD_FRAME, cardFrameAddress } from '../../protocol/card-frame.ts'
import { clip, some } from '../../protocol/wording.ts'
import { FIT } from '../look.ts'
import { Action } from '../view/action.tsx'
import { allowedPages } from '../view/allowed-list.ts'
import type { ViewProps } from '../view/host.ts'
import { type FromFrame, inFrame, type ToFrame } from './in-frame.ts'
import { type Request, usePermission, useSending } from './use-sending.ts'
import { isAppPage } from './app-page.ts'
import { hostApp } from './host-app.ts'
import { useBlockedSites, useHasNetwork } from './use-network.ts'
import { useVersion } from './use-version.ts'

/** Milliseconds to let a page render before its screenshot. */
const SETTLING = 700
const LARGEST_PICTURE = 8_000_000

const starterOf = (html: string): string =>
  isAppPage(html) ? `((${hostApp})(), ${inFrame})` : `(${inFrame})`

interface SandboxProps extends ViewProps {
  html: string
  /** Of an app. */
  tables?: object
  onError?(message: string): void
}

interface FrameProps extends SandboxProps {
  hasNetwork: boolean
  onRequest(request: Request): void
  onBlocked(address: unknown): void
}

function Frame({
  shape,
  content,
  host,
  html,
  tables,
  onError,
  hasNetwork,
  onRequest,
  onBlocked,
}: FrameProps): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null)
  const [port, setPort] = useState<MessagePort>()
  const isCaptureAsked = useRef(false)
  /** A height tried in this tab before it is saved. It fails for a page that is always taller than its window. */
  const [trial, setTrial] = useState<number | 'failed'>()

  const onMessage = useEffectEvent((message: FromFrame, from: MessagePort, signal: AbortSignal): void => {
    if (message.type === 'loaded') setPort(from)
    if (message.type === 'error') onError?.(String(message.message))
    if (message.type === 'blocked') onBlocked(message.address)
    if (message.type === 'action')
      onRequest({ ...message, signal, reply: (reply) => from.postMessage(reply) })
    if (
      message.type === 'link' &&
      /^https?:\/\//i.test(message.href) &&
      document.activeElement === frame.current &&
      navigator.userActivation.isActive
    )
      open(message.href, '_blank', 'noreferrer')
    if (
      message.type === 'picture' &&
      isCaptureAsked.current &&
      message.picture instanceof Blob &&
      message.picture.size < LARGEST_PICTURE
    ) {
      isCaptureAsked.current = false
      void host.capture?.(message.picture)
    }
    if (message.type !== 'height' || !shape.props.fit || !host.canEdit || trial === 'failed') return
    const overflows = message.content > message.frame + 1
    if (trial === undefined && overflows) setTrial(Math.min(message.content, 10 * FIT.most))
    if (trial !== message.frame) return
    setTrial(overflows ? 'failed' : undefined)
    if (!overflows) host.fitTo(trial)
  })

  // A cached shell can load before a plain effect runs.
  useLayoutEffect(() => {
    // One for the page, and one for the shell, which is told when the page tries to leave.
    const channels = [new MessageChannel(), new MessageChannel()]
    const life = new AbortController()
    for (const { port1 } of channels)
      port1.onmessage = ({ data }: MessageEvent<FromFrame>) => onMessage(data, port1, life.signal)
    const start = (): void =>
      frame.current!.contentWindow!.postMessage(
        { start: starterOf(html), html, title: frame.current!.title, hasNetwork },
        '*',
        channels.map(({ port2 }) => port2),
      )
    frame.current!.addEventListener('load', start, { once: true, signal: life.signal })
    return () => {
      life.abort()
      for (const { port1 } of channels) port1.close()
    }
  }, [html, hasNetwork])

  useEffect(() => tables && port?.postMessage({ type: 'tables', tables } satisfies ToFrame), [port, tables])

  // No screenshot is taken after a person has focused the page, since it could show what they typed.
  const needsCapture = host.capture !== undefined && typeof trial !== 'number'
  const isTouched = useRef(false)
  useEffect(() => {
    const note = (): void => void (isTouched.current ||= document.activeElement === frame.current)
    addEventListener('blur', note)
    return () => removeEventListener('blur', note)
  }, [])
  useEffect(() => {
    if (!port || !needsCapture) return undefined
    const timer = setTimeout(async () => {
      const { default: library } = await import('html-to-image/dist/html-to-image.js?raw')
      isCaptureAsked.current = !isTouched.current
      if (isCaptureAsked.current) port.postMessage({ type: 'capture', library } satisfies ToFrame)
    }, SETTLING)
    return () => clearTimeout(timer)
  }, [port, needsCapture, shape.props.w, shape.props.h])

  return (
    <iframe
      ref={frame}
      className="card-frame"
      title={content.title || labelOf(shape)}
      src={cardFrameAddress(hasNetwork)}
      sandbox={CARD_FRAME.sandbox}
      referrerPolicy="no-referrer"
      style={typeof trial === 'number' ? { height: trial } : undefined}
    />
  )
}

interface OfferProps {
  label: string
  onAllow(): void
  onDecline(): void
  children: ReactNode
}

const Offer = ({ label, onAllow, onDecline, children }: OfferProps): ReactNode => (
  <div className="card-control card-banner" role="alert">
    <p>{children}</p>
    <div>
      <button type="button" className="button primary" onClick={onAllow}>
        {label}
      </button>
      <button type="button" className="button outlined" onClick={onDecline}>
        Not now
      </button>
    </div>
  </div>
)

export const View = (props: ViewProps): ReactNode => <Sandbox {...props} html={props.content.text} />

/** Runs a page, and asks before it may load from other sites or send to agents. */
export function Sandbox(props: SandboxProps): ReactNode {
  const { add, asking } = useSending(props)
  const version = useVersion(props.content.text)
  const hasNetwork = useHasNetwork(version)
  const { sites, note } = useBlockedSites(version)
  const [declined, setDeclined] = useState<string>()
  return (
    <>
      {version && sites.length > 0 && !hasNetwork && declined !== version && (
        <Offer
          label="Allow loading"
          onAllow={() => allowedPages.add([version])}
          onDecline={() => setDeclined(version)}
        >
          This page wants to load from <strong>{some(sites, 3)}</strong>. If you allow it, it can reach any
          site, and show them your IP address{props.tables && ', its tables'} and what you do in it.
        </Offer>
      )}
      {asking && (
        <Offer label="Allow" onAllow={asking.allow} onDecline={asking.deny}>
          This page wants to send messages, tasks and asks, starting with “
          {clip(String(asking.first.text), 120)}”
        </Offer>
      )}
      {props.host.isOnScreen && version && (
        <Frame
          key={`${version} ${hasNetwork}`}
          {...props}
          hasNetwork={hasNetwork}
          onRequest={add}
          onBlocked={note}
        />
      )}
    </>
  )
}

export function Actions(props: ViewProps): ReactNode {
  const { shape, host } = props
  const { version, isAllowed } = usePermission(props)
  const hasNetwork = useHasNetwork(version)
  const revoke = (): Promise<boolean> =>
    host.attempt('The page is still allowed', () => host.call('allowCard', { id: shape.id }))
  return (
    <>
      {hasNetwork && <Action label="Stop it loading" onClick={() => allowedPages.remove(version!)} />}
      {isAllowed && host.canDirect && <Action label="Stop it sending" onClick={revoke} />}
    </>
  )
}
