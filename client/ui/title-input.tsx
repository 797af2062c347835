import type { KeyboardEvent, ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'

interface Props {
  title: string
  onRename(title: string): void
  /** `byKey` is false when the focus has already moved elsewhere. */
  onClose(byKey: boolean): void
}

/** Edits a board's title in place. Enter, or leaving the field, keeps the text; Escape does not. */
export function TitleInput({ title, onRename, onClose }: Props): ReactNode {
  function finish(text: string, byKey: boolean): void {
    if (text.trim() && text.trim() !== title) onRename(text.trim())
    onClose(byKey)
  }
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return
    // Otherwise the key would also press whatever gets the focus next.
    event.preventDefault()
    finish(event.key === 'Enter' ? event.currentTarget.value : title, true)
  }
  return (
    <input
      className="title-input"
      aria-label="Board title"
      defaultValue={title}
      maxLength={LIMITS.titleLength}
      autoFocus
      onFocus={({ currentTarget }) => currentTarget.select()}
      onBlur={({ currentTarget }) => finish(currentTarget.value, false)}
      // tldraw takes Escape for itself before it would bubble.
      onKeyDownCapture={onKeyDown}
    />
  )
}
