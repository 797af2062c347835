import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'

export interface Offer {
  name: string
  detail?: string
}

interface Props extends Omit<ComponentProps<'textarea'>, 'onChange' | 'value'> {
  text: string
  onChange(text: string): void
  onSend(): void
  onCancel?(): void
  /** It is tried on the text before the caret. Its first group is the start of a name. */
  pattern: RegExp
  offersFor(typed: string): Offer[]
  /** The label of the list of offers. */
  offersAre: string
}

/** A text field that Enter sends, and that offers names as one is typed. */
export function CompletingField({
  text,
  onChange,
  onSend,
  onCancel,
  pattern,
  offersFor,
  offersAre,
  ...rest
}: Props): ReactNode {
  const listId = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  /** Undefined while nothing is to be offered. */
  const [caret, setCaret] = useState<number>()
  const [moves, setMoves] = useState(0)
  const typed = caret === undefined ? undefined : pattern.exec(text.slice(0, caret))?.[1]
  const offers = typed === undefined ? [] : offersFor(typed)
  const chosen = offers.at(moves % offers.length)
  const chosenId = chosen && `${listId}${offers.indexOf(chosen)}`

  /** Where the caret goes once the text has been drawn. */
  const nextCaret = useRef(rest.autoFocus ? text.length : undefined)
  useLayoutEffect(() => {
    if (nextCaret.current !== undefined)
      field.current!.setSelectionRange(nextCaret.current, nextCaret.current)
    nextCaret.current = undefined
  })
  useEffect(
    () => void (chosenId && document.getElementById(chosenId)?.scrollIntoView({ block: 'nearest' })),
    [chosenId],
  )

  function complete(name: string): void {
    const before = `${text.slice(0, caret! - typed!.length)}${name} `
    onChange(before + text.slice(caret).replace(/^ /, ''))
    nextCaret.current = before.length
    setCaret(undefined)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, nativeEvent } = event
    if (nativeEvent.isComposing) return event.stopPropagation()
    if (chosen && (key === 'ArrowDown' || key === 'ArrowUp')) setMoves(moves + (key === 'ArrowDown' ? 1 : -1))
    else if (chosen && (key === 'Enter' || key === 'Tab') && !shiftKey) complete(chosen.name)
    else if (chosen && key === 'Escape') setCaret(undefined)
    else if (key === 'Enter' && !shiftKey) onSend()
    else if (key === 'Escape' && onCancel) onCancel()
    else return key === 'ArrowLeft' || key === 'ArrowRight' ? setCaret(undefined) : undefined
    event.preventDefault()
    event.stopPropagation()
  }

  return (
    <>
      <textarea
        {...rest}
        ref={field}
        rows={2}
        aria-autocomplete="list"
        aria-controls={chosen && listId}
        aria-activedescendant={chosenId}
        value={text}
        onChange={({ target }) => (onChange(target.value), setCaret(target.selectionEnd), setMoves(0))}
        onKeyDown={onKeyDown}
        onClick={() => setCaret(undefined)}
        onBlur={() => setCaret(undefined)}
      />
      {chosen && (
        <ul id={listId} className="offers" role="listbox" aria-label={offersAre}>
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
              {offer.name} <span className="quiet">{offer.detail}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  )
}
