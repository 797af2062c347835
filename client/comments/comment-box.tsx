import { type ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import { reasonOf } from '../api.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { CompletingField, type Offer } from '../ui/completing-field.tsx'

const MOST_OFFERED = 6
/** An `@` that starts a word, and what has been typed after it. */
const TYPED_NAME = /(?<![\p{L}\p{N}_/@])@((?:[^\s@][^\n@]{0,40})?)$/u

interface Props {
  label: string
  placeholder?: string
  /** The button's word. */
  action: string
  text: string
  onChange(text: string): void
  /** The write that `onSend` starts. */
  sending: { isPending: boolean; error: Error | null }
  onSend(): void
  onCancel?(): void
  autoFocus?: boolean
}

/** Those whose name, or a word of it, starts with what has been typed. */
function offersAmong(
  { people = [], agents = [] }: Partial<Output<'listMentionable'>>,
  typed: string,
): Offer[] {
  const starts = (name: string): boolean =>
    ` ${name.toLowerCase().replace('/', '/ ')}`.includes(` ${typed.toLowerCase()}`)
  return [...agents.map((name) => ({ name, detail: 'agent' })), ...people.map((name) => ({ name }))]
    .filter(({ name }) => starts(name) || name.toLowerCase().startsWith(typed.toLowerCase()))
    .slice(0, MOST_OFFERED)
}

/** Where a comment is typed. `@` offers the names of people and agents. */
export function CommentBox({
  label,
  placeholder,
  action,
  text,
  onChange,
  sending,
  onSend,
  onCancel,
  autoFocus,
}: Props): ReactNode {
  const mentionable = useBoardQuery('agents', 'listMentionable').data ?? {}
  const send = (): void => void (text.trim() && !sending.isPending && onSend())
  return (
    <div className="form comment-box" aria-busy={sending.isPending}>
      <CompletingField
        {...{ text, onChange, onCancel, autoFocus, placeholder }}
        onSend={send}
        data-takes-focus={autoFocus || undefined}
        aria-label={label}
        maxLength={LIMITS.commentLength}
        pattern={TYPED_NAME}
        offersFor={(typed) => offersAmong(mentionable, typed)}
        offersAre="Mention"
      />
      {sending.error && <p role="alert">It was not sent. {reasonOf(sending.error)}</p>}
      <div className="panel-line">
        {onCancel && (
          <button className="button small outlined" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button className="button small primary" aria-disabled={!text.trim()} onClick={send}>
          {action}
        </button>
      </div>
    </div>
  )
}
