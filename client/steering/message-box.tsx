import type { ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'

interface Props {
  to: string
  text: string
  onChange(text: string): void
  onSend(): void
}

export const MessageBox = ({ to, text, onChange, onSend }: Props): ReactNode => (
  <textarea
    aria-label="Message"
    placeholder={`Tell ${to} what to do…`}
    rows={2}
    maxLength={LIMITS.messageLength}
    value={text}
    onChange={({ target }) => onChange(target.value)}
    onKeyDown={(event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
      event.preventDefault()
      onSend()
    }}
  />
)
