import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import type { ViewProps } from '../view/host.ts'
import type { FromFrame, ToFrame } from './in-frame.ts'
import { useVersion } from './use-version.ts'

export interface Request extends Extract<FromFrame, { type: 'action' }> {
  reply(message: ToFrame): void
  /** Aborted when its frame is gone. */
  signal: AbortSignal
}

/** Whether the page may send to agents. Permission is tied to a hash of its text, so any edit revokes it. */
export function usePermission({ content, host }: ViewProps): { version?: string; isAllowed: boolean } {
  const version = useVersion(content.text)
  return { version, isAllowed: version !== undefined && host.state?.allowed?.version === version }
}

async function send(
  { shape, host }: ViewProps,
  version: string,
  { action, text, options, signal }: Request,
): Promise<string> {
  const { id } = await host.call('actAsCard', { id: shape.id, version, action, text, options })
  while (action === 'ask' && !signal.aborted) {
    const { status, answer } = await host.call('getAsk', { id, wait: 25 })
    if (answer !== undefined) return answer
    if (status !== 'pending') throw new Error('The ask was dismissed.')
  }
  return id
}

const refuse = ({ n, reply }: Request, error: string): void => reply({ type: 'settled', n, error })

/** Forwards a page's messages, tasks and asks, queuing them until a person allows or denies it. */
export function useSending(props: ViewProps): {
  add(request: Request): void
  asking?: { first: Request; allow(): void; deny(): void }
} {
  const { shape, host } = props
  const { version, isAllowed } = usePermission(props)
  const held = useRef<Request[]>([])
  const [first, setFirst] = useState<Request>()
  const [denied, setDenied] = useState<string>()
  const isRefused = !host.canDirect || (denied !== undefined && denied === version)

  const passOn = useEffectEvent(() => {
    for (const request of held.current.splice(0).filter(({ signal }) => !signal.aborted)) {
      if (!isAllowed || !host.canDirect) refuse(request, 'This page has not been allowed to send anything.')
      else
        send(props, version!, request).then(
          (value) => request.reply({ type: 'settled', n: request.n, value }),
          (error: Error) => refuse(request, error.message),
        )
    }
  })
  useEffect(() => {
    if (isAllowed || isRefused) passOn()
  }, [first, isAllowed, isRefused])

  return {
    add(request) {
      held.current = held.current.filter(({ signal }) => !signal.aborted)
      if (held.current.length >= LIMITS.cardCalls) return refuse(request, 'Too many at once.')
      held.current.push(request)
      setFirst(held.current[0])
    },
    asking:
      first && !first.signal.aborted && host.state && !isAllowed && !isRefused
        ? {
            first,
            allow: () =>
              void host.attempt('The page was not allowed', () =>
                host.call('allowCard', { id: shape.id, version }),
              ),
            deny: () => setDenied(version),
          }
        : undefined,
  }
}
