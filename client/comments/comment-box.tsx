import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import { reasonOf } from '../api.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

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
function useOffers(typed: string | undefined): { name: string; isAgent: boolean }[] {
  const { people = [], agents = [] } = useBoardQuery('agents', 'listMentionable').data ?? {}
  if (typed === undefined) return []
  const starts = (name: string): boolean =>
    ` ${name.toLowerCase().replace('/', '/ ')}`.includes(` ${typed.toLowerCase()}`)
  return [
    ...agents.map((name) => ({ name, isAgent: true })),
    ...people.map((name) => ({ name, isAgent: false })),
  ]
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
  const listId = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  /** Undefined while nothing is to be offered. */
  const [caret, setCaret] = useState<number>()
  const [moves, setMoves] = useState(0)
  const typed = caret === undefined ? undefined : TYPED_NAME.exec(text.slice(0, caret))?.[1]
  const offers = useOffers(typed)
  const chosen = offers.at(moves % offers.length)

  /** Where the caret goes once the text has been drawn. */
  const nextCaret = useRef(autoFocus ? text.length : undefined)
  useLayoutEffect(() => {
    if (nextCaret.current !== undefined)
      field.current!.setSelectionRange(nextCaret.current, nextCaret.current)
    nextCaret.current = undefined
  })

  function complete(name: string): void {
    const before = `${text.slice(0, caret! - typed!.length)}${name} `
    onChange(before + text.slice(caret).replace(/^ /, ''))
    nextCaret.current = before.length
    setCaret(undefined)
  }

  const send = (): void => void (text.trim() && !sending.isPending && onSend())

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, nativeEvent } = event
    if (nativeEvent.isComposing) return event.stopPropagation()
    if (chosen && (key === 'ArrowDown' || key === 'ArrowUp')) setMoves(moves + (key === 'ArrowDown' ? 1 : -1))
    else if (chosen && (key === 'Enter' || key === 'Tab') && !shiftKey) complete(chosen.name)
    else if (chosen && key === 'Escape') setCaret(undefined)
    else if (key === 'Enter' && !shiftKey) send()
    else if (key === 'Escape' && onCancel) onCancel()
    else return key === 'ArrowLeft' || key === 'ArrowRight' ? setCaret(undefined) : undefined
    event.preventDefault()
    event.stopPropagation()
  }

  return (
    <div className="form comment-box" aria-busy={sending.isPending}>
      <textarea
        ref={field}
        autoFocus={autoFocus}
        data-takes-focus={autoFocus || undefined}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={chosen && listId}
        aria-activedescendant={chosen && `${listId}${offers.indexOf(chosen)}`}
        placeholder={placeholder}
        rows={2}
        maxLength={LIMITS.commentLength}
        value={text}
        onChange={({ target }) => (onChange(target.value), setCaret(target.selectionEnd), setMoves(0))}
        onKeyDown={onKeyDown}
        onClick={() => setCaret(undefined)}
        onBlur={() => setCaret(undefined)}
      />
      {chosen && (
        <ul id={listId} className="comment-offers" role="listbox" aria-label="Mention">
          {offers.map((offer, i) => (
            <li
              key={i}
              id={`${listId}${i}`}
              role="option"
              aria-selected={offer === chosen}
              // The field keeps the focus.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(offer.name)}
            >
              {offer.name} {offer.isAgent && <span className="quiet">agent</span>}
            </li>
          ))}
        </ul>
      )}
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
