import type { Editor, TLShapeId } from 'tldraw'
import { isCard } from '../../../cards/record.ts'

let early: { card: TLShapeId; keys: string } | undefined

/** What was typed for a card before its editor had loaded. */
export function takeEarlyKeys(card: TLShapeId): string {
  const keys = early?.card === card ? early.keys : ''
  early = undefined
  return keys
}

/**
 * While a card is being edited, sends each letter to it wherever the focus is, buffering any typed before its
 * editor loads.
 */
export function keepKeysForCard(editor: Editor): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    const card = editor.getEditingShape()
    const { key, ctrlKey, metaKey, target } = event
    if (!isCard(card) || card.props.options.follows || ctrlKey || metaKey) return
    const isLetter = [...key].length === 1
    if (!isLetter && early?.card !== card.id) return

    if (
      target instanceof Element &&
      target.closest('input, textarea, select, [contenteditable=true], .card-editor')
    )
      return
    event.stopPropagation()
    const source = editor.getContainer().querySelector<HTMLElement>('.card-source [contenteditable=true]')
    if (source) return source.focus({ preventScroll: true })
    event.preventDefault()
    // Any other key is dropped: Escape would end the edit without the letters.
    const keys = [...takeEarlyKeys(card.id), ...(isLetter ? key : key === 'Enter' ? '\n' : '')]
    early = { card: card.id, keys: (key === 'Backspace' ? keys.slice(0, -1) : keys).join('') }
  }
  addEventListener('keydown', onKeyDown, true)
  return () => removeEventListener('keydown', onKeyDown, true)
}
