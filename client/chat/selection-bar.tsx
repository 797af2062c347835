import { type ReactNode, useState } from 'react'
import type { BoardView, ViewedShape } from '../../protocol/apps.ts'
import { count } from '../../protocol/wording.ts'

interface Props {
  view: BoardView
  selected: ViewedShape[]
  act(operation: 'draw' | 'pin' | 'unpin', input: object): void
}

const WORDLESS = ['group', 'line', 'pen', 'highlight', 'image', 'video', 'embed', 'bookmark']

export function SelectionBar({ view: { pins, canEdit, unlisted }, selected, act }: Props): ReactNode {
  const [state, setState] = useState<'idle' | 'typing' | 'returning'>('idle')
  const [only] = selected.length === 1 ? selected : []
  const shapes = selected.map(({ id }) => id)
  const arePinned = shapes.every((id) => pins.some((pin) => pin.id === id))

  if (selected.length === 0)
    return (
      <footer className="quiet">
        Select shapes to talk about them in the chat.
        {unlisted > 0 && ` ${count(unlisted, 'smaller shape')} can be selected only on the full board.`}
      </footer>
    )
  // Not a form, since the host's sandbox may forbid those.
  if (state === 'typing' && only)
    return (
      <footer>
        <textarea
          autoFocus
          rows={1}
          aria-label="Text"
          dir="auto"
          defaultValue={only.text}
          onKeyDown={(event) => {
            const { key, shiftKey, nativeEvent, currentTarget } = event
            if (key === 'Escape') currentTarget.value = only.text!
            else if (key !== 'Enter' || shiftKey || nativeEvent.isComposing) return
            // Or the key would go on to press the button that gets the focus back.
            event.preventDefault()
            currentTarget.blur()
            setState('returning')
          }}
          onBlur={({ currentTarget: { value: text } }) => {
            setState('idle')
            if (text !== only.text)
              act('draw', { [only.path ? 'arrows' : 'shapes']: [{ id: only.id, text }] })
          }}
        />
      </footer>
    )
  return (
    <footer>
      <span className="name" role="status">
        {only?.label || count(selected.length, 'shape')}
      </span>
      {canEdit && only?.text !== undefined && !WORDLESS.includes(only.type) && (
        <button autoFocus={state === 'returning'} onClick={() => setState('typing')}>
          Edit text
        </button>
      )}
      {canEdit && (
        <button
          onClick={() =>
            arePinned ? act('unpin', { shapes }) : act('pin', { shapes, reason: 'Pinned in a chat' })
          }
        >
          {arePinned ? 'Unpin' : 'Pin'}
        </button>
      )}
    </footer>
  )
}
