import './panel.css'
import { setByPath, type Spec, type StateModel } from '@json-render/core'
import { JSONUIProvider, Renderer } from '@json-render/react'
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { ViewProps } from '../view/host.ts'
import { PressContext, REGISTRY } from './components.tsx'
import { answersIn, specOf, treeOf } from './spec.ts'

/** This person's unsent input, by card and path. It stays in this tab, and survives a remount or a new spec. */
const drafts = new Map<string, Map<string, unknown>>()

function stateOf(spec: Spec, card: string): StateModel {
  const state = structuredClone(spec.state!)
  for (const [path, value] of drafts.get(card) ?? []) setByPath(state, path, structuredClone(value))
  return state
}

function noteTyping(card: string, changes: { path: string; value: unknown }[]): void {
  const draft = drafts.get(card) ?? new Map<string, unknown>()
  for (const { path, value } of changes) {
    // The later of two changes that overlap has to be applied later.
    draft.delete(path)
    draft.set(path, value)
  }
  drafts.set(card, draft)
}

export function View({ shape: { id }, content, host }: ViewProps): ReactNode {
  const [spec, initialState] = useMemo(() => {
    const read = specOf(content.text)
    const state = stateOf(read, id)
    treeOf(read, state, true)
    return [read, state]
  }, [content.text, id])
  const [isSent, setIsSent] = useState(false)
  const pressed = useRef<HTMLButtonElement>(undefined)

  // json-render keeps the first handlers that it is given.
  const latest = useRef({ spec, host })
  useLayoutEffect(() => void (latest.current = { spec, host }))
  async function submit(params: Record<string, unknown>, command?: string): Promise<void> {
    const { spec: now, host: tab } = latest.current
    const button = pressed.current
    pressed.current = undefined
    if (!button?.form?.reportValidity()) return
    const values = JSON.stringify({ ...answersIn(now, stateOf(now, id)), ...params })
    const label = button.textContent.replace(/\s+/g, ' ').slice(0, 200)
    setIsSent(
      await tab.attempt(
        'It was not sent',
        () => tab.call('submitCard', { id, button: label, values, command }),
        [label, values],
      ),
    )
  }

  return (
    <form className="card-padded card-panel" onSubmit={(event) => event.preventDefault()}>
      <PressContext value={host.canDirect ? (button) => void (pressed.current = button) : undefined}>
        <JSONUIProvider
          registry={REGISTRY}
          initialState={initialState}
          handlers={{
            submit: (params) => submit(params),
            command: ({ name, ...params }) => submit(params, String(name)),
          }}
          onStateChange={(changes) => {
            noteTyping(id, changes)
            setIsSent(false)
          }}
        >
          <Renderer spec={spec} registry={REGISTRY} />
        </JSONUIProvider>
      </PressContext>
      <output className="card-sent">{isSent && 'Sent to the agent'}</output>
    </form>
  )
}
