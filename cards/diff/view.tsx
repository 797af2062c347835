import './diff.css'
import { type FormEvent, type ReactNode, useState } from 'react'
import type { Extensions } from '../view/blocks-view.tsx'
import type { ViewProps } from '../view/host.ts'
import { KindBlocks } from '../view/kind-blocks.tsx'
import type { Place } from './card.ts'

/** `scrollIntoView` would scroll the canvas's own containers too. */
function reveal(form: HTMLFormElement | null): void {
  const body = form?.closest('.card-body')
  if (body)
    body.scrollTop = Math.max(body.scrollTop, form!.offsetTop + form!.offsetHeight - body.clientHeight)
}

type CommentProps = Pick<ViewProps, 'shape' | 'host'> & { place: Place; onClose(): void }

function CommentForm({ shape, host, place, onClose }: CommentProps): ReactNode {
  const [text, setText] = useState('')
  const [isSending, setIsSending] = useState(false)
  async function send(event: FormEvent): Promise<void> {
    event.preventDefault()
    if (!text.trim() || isSending) return
    setIsSending(true)
    const post = (): Promise<unknown> => host.call('commentOnCard', { id: shape.id, ...place, text })
    if (await host.attempt('The comment was not sent', post, [place, text])) onClose()
    setIsSending(false)
  }
  return (
    <form ref={reveal} className="card-control card-comment form" onSubmit={send}>
      <textarea
        autoFocus
        aria-label="Comment"
        placeholder={`Tell the agent about line ${place.line}`}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Escape') onClose()
          if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing) void send(event)
        }}
      />
      <div className="card-row">
        <button className="button primary" disabled={!text.trim() || isSending}>
          Comment
        </button>
        <button type="button" className="button outlined" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  )
}

export function View(props: ViewProps): ReactNode {
  const [open, setOpen] = useState<string>()
  const extensions: Extensions = {
    gutter: ({ key, gutter }) =>
      key && (
        <button
          type="button"
          className="card-control"
          title={`Comment on line ${(JSON.parse(key) as Place).line}`}
          onClick={() => setOpen(key)}
        >
          {gutter}
        </button>
      ),
    afterLine: ({ key }) =>
      key &&
      key === open && (
        <CommentForm {...props} place={JSON.parse(key) as Place} onClose={() => setOpen(undefined)} />
      ),
  }
  return <KindBlocks {...props} extensions={props.host.canDirect ? extensions : undefined} />
}
