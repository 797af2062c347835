import { App } from '@modelcontextprotocol/ext-apps'
import { useSyncExternalStore } from 'react'
import { VERSION } from '../../protocol/version.ts'

/** The connection to the chat app that hosts this view. Every call goes through it, with its MCP connection's access. */
export const host = new App(
  { name: 'Drawroom', version: VERSION },
  { availableDisplayModes: ['inline', 'fullscreen'] },
)

export interface HostState {
  /** The arguments of the `look` that opened the view. */
  opening?: Record<string, unknown>
  isOver?: boolean
  context: NonNullable<ReturnType<App['getHostContext']>>
}

let hostState: HostState = { context: {} }
const listeners = new Set<() => void>()

function note(changes: Partial<HostState>): void {
  hostState = { ...hostState, ...changes, context: { ...host.getHostContext() } }
  for (const listener of listeners) listener()
}

const subscribe = (listener: () => void): (() => void) => {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export const useHostState = (): HostState => useSyncExternalStore(subscribe, () => hostState)

export async function connect(): Promise<void> {
  host.ontoolinput = ({ arguments: opening = {} }) => note({ opening })
  host.onhostcontextchanged = () => note({})
  host.onteardown = () => (note({ isOver: true }), {})
  await host.connect()
  note({})
}

/** An error that a retry would not fix. */
export class Refusal extends Error {}

export async function callTool(name: string, args: object, signal?: AbortSignal): Promise<unknown> {
  const { isError, content, structuredContent } = await host.callServerTool(
    { name, arguments: { ...args } },
    { signal },
  )
  if (!isError) return structuredContent
  const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n')
  const [, code, reason = text] = /^Error \((\w+)\): (.*)/ms.exec(text) ?? []
  throw new (code === 'rate_limited' || code === 'unavailable' ? Error : Refusal)(reason)
}
