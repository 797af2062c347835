import { type FormEvent, type ReactNode, useState } from 'react'
import { Action } from '../view/action.tsx'
import type { ViewProps } from '../view/host.ts'
import { KindBlocks } from '../view/kind-blocks.tsx'
import { addressOf } from './card.ts'

function useFetching({ shape, host }: ViewProps): [boolean, (src: string) => Promise<void>] {
  const [isFetching, setIsFetching] = useState(false)
  async function fetchPage(src: string): Promise<void> {
    setIsFetching(true)
    await host.attempt('The page was not fetched', () =>
      host.call('draw', { shapes: [{ id: shape.id, type: 'webpage', src }] }),
    )
    setIsFetching(false)
  }
  return [isFetching, fetchPage]
}

export function View(props: ViewProps): ReactNode {
  const [isFetching, fetchPage] = useFetching(props)
  const [address, setAddress] = useState('')
  if (addressOf(props.content.options) || !props.host.canEdit) return <KindBlocks {...props} />
  function submit(event: FormEvent): void {
    event.preventDefault()
    void fetchPage(/^\w+:\/\//.test(address) ? address.trim() : `https://${address.trim()}`)
  }
  return (
    <form className="card-control card-padded form" onSubmit={submit}>
      <div className="card-row">
        <input
          autoFocus={props.host.isActive}
          required
          aria-label="Address"
          placeholder="https://…"
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
        <button className="button primary" disabled={isFetching}>
          {isFetching ? 'Fetching…' : 'Fetch'}
        </button>
      </div>
    </form>
  )
}

export function Actions(props: ViewProps): ReactNode {
  const [isFetching, fetchPage] = useFetching(props)
  const address = addressOf(props.content.options)
  return (
    address &&
    props.host.canEdit && (
      <Action
        label={isFetching ? 'Fetching…' : 'Refresh'}
        disabled={isFetching}
        onClick={() => fetchPage(address.href)}
      />
    )
  )
}
