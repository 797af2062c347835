import './palette.css'
import { infiniteQueryOptions, keepPreviousData, useInfiniteQuery } from '@tanstack/react-query'
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react'
import { type TLUiDialogProps, useDialogs } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { Place } from '../../protocol/operations/library.ts'
import { queries, reasonOf } from '../api.ts'
import { Dialog } from '../ui/dialog.tsx'
import { type Choice, choicesFor } from './choices.ts'

interface Purpose {
  /** Makes the palette a picker for a board or shape, instead of navigating. */
  pick?: { title: string; onPick(place: Place): void }
  go?(url: string): void
  /** On a board, its commands. */
  actions?: Choice[]
}

/** An edit between two pages can bring a result twice. */
const listed = (pages: { choices: Choice[] }[]): Choice[] => [
  ...new Map(pages.flatMap(({ choices }) => choices).map((choice) => [choice.url, choice])).values(),
]

function Palette({
  pick,
  actions,
  go = (url) => location.assign(url),
  onClose,
}: Purpose & TLUiDialogProps): ReactNode {
  const [typed, setTyped] = useState('')
  const [at, setAt] = useState(0)
  const q = typed.trim()
  const asked = infiniteQueryOptions({
    queryKey: ['palette', q, !pick],
    queryFn: ({ pageParam }) => choicesFor(q, !!pick, pageParam, actions),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ cursor }) => cursor,
    gcTime: 0,
  })
  const query = useInfiniteQuery({ ...asked, placeholderData: keepPreviousData })
  const choices = listed(query.data?.pages ?? [])
  const hasMore = query.hasNextPage && !query.isPlaceholderData
  const showMore = (): void => void query.fetchNextPage({ cancelRefetch: false })
  const options = choices.length + Number(hasMore)
  function choose({ url, place, run }: Choice): void {
    onClose()
    if (run) run()
    else if (pick) pick.onPick(place!)
    else go(url)
  }
  useEffect(
    () => void document.getElementById(`choice-${at}`)?.scrollIntoView({ block: 'nearest' }),
    [at, query.data],
  )
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: options - 1, Enter: 0 }[event.key]
    if (step === undefined || event.nativeEvent.isComposing) return
    event.preventDefault()
    if (event.key !== 'Enter') setAt((at + step) % options || 0)
    else if (hasMore && at === choices.length) showMore()
    // Enter may come before the answer to what was typed.
    else
      queries.ensureInfiniteQueryData(asked).then(
        ({ pages }) => listed(pages)[at] && choose(listed(pages)[at]!),
        () => {},
      )
  }
  return (
    <Dialog title={pick?.title ?? 'Search or jump to'}>
      <div className="form">
        <input
          autoFocus
          role="combobox"
          aria-label="Search"
          aria-expanded
          aria-controls="choices"
          aria-activedescendant={at < options ? `choice-${at}` : undefined}
          placeholder="Boards, pages, shapes and cards"
          maxLength={LIMITS.queryLength}
          value={typed}
          onChange={({ target }) => (setTyped(target.value), setAt(0))}
          onKeyDown={onKeyDown}
        />
      </div>
      <div id="choices" className="palette" role="listbox" aria-label="Results" tabIndex={-1}>
        {choices.map((choice, i) => (
          <div
            key={choice.url}
            id={`choice-${i}`}
            role="option"
            aria-selected={i === at}
            onPointerMove={() => setAt(i)}
            onClick={() => choose(choice)}
          >
            <span>{choice.name}</span>
            <span className="quiet">{choice.detail}</span>
          </div>
        ))}
        {hasMore && (
          <div
            id={`choice-${choices.length}`}
            role="option"
            aria-selected={at === choices.length}
            onPointerMove={() => setAt(choices.length)}
            onMouseDown={(event) => event.preventDefault()}
            onClick={showMore}
          >
            {query.isFetchingNextPage ? 'Loading…' : 'Show more results'}
          </div>
        )}
        {query.isError && <p role="alert">{reasonOf(query.error)}</p>}
        {query.isSuccess && choices.length === 0 && (
          <p className="quiet">Nothing matches. An edit is found after a few seconds.</p>
        )}
      </div>
    </Dialog>
  )
}

export function usePalette(): (purpose?: Purpose) => void {
  const { addDialog } = useDialogs()
  return (purpose) =>
    void addDialog({ id: 'palette', component: (props) => <Palette {...props} {...purpose} /> })
}

/** Ctrl-K or Cmd-K opens it, except in a shape's text, where it makes a link. */
export function PaletteKey(purpose: Omit<Purpose, 'pick'>): null {
  const open = usePalette()
  useEffect(() => {
    function onKey(event: globalThis.KeyboardEvent): void {
      if (
        event.key !== 'k' ||
        !(event.ctrlKey || event.metaKey) ||
        (event.target as HTMLElement).isContentEditable
      )
        return
      event.preventDefault()
      open(purpose)
    }
    addEventListener('keydown', onKey, true)
    return () => removeEventListener('keydown', onKey, true)
  })
  return null
}
