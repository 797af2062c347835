import './palette.css'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react'
import { type TLUiDialogProps, useDialogs } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { Place } from '../../protocol/operations/library.ts'
import { call, queries, reasonOf } from '../api.ts'
import { Dialog } from '../ui/dialog.tsx'
import { nameOf } from '../ui/place-link.tsx'

interface Purpose {
  /** Makes the palette a picker for a board or shape, instead of navigating. */
  pick?: { title: string; onPick(place: Place): void }
  go?(url: string): void
}

interface Choice {
  name: string
  detail: string
  url: string
  place?: Place
}

const PAGES = { 'All boards': '/', Map: '/map', Graph: '/graph', Review: '/review', Trash: '/?in=trashed' }
const RECENT = 8

async function choicesFor(q: string, isPicking: boolean): Promise<Choice[]> {
  const [{ boards, folders }, { results }] = await Promise.all([
    call('browse', { limit: RECENT }),
    call('search', { q }),
  ])
  const places = q
    ? results
    : boards.map(({ id: board, title, url, readme: text }) => ({
        board,
        title,
        url,
        text,
        label: '',
        retired: false,
      }))
  const pages = [
    ...Object.entries(PAGES).map(([name, url]) => ({ name, url, detail: 'Page' })),
    ...(q ? folders : []).map(({ id, name }) => ({ name, url: `/?in=${id}`, detail: 'Folder' })),
  ].filter(({ name }) => !isPicking && name.toLowerCase().includes(q.toLowerCase()))
  const found = places.map((place) => {
    const text = place.text === (place.label || place.title) ? '' : place.text
    return {
      name: nameOf(place),
      url: place.url,
      place,
      detail: [place.retired && 'Retired', text].filter(Boolean).join(' · '),
    }
  })
  return q ? [...pages.slice(0, 3), ...found] : [...found, ...pages]
}

function Palette({
  pick,
  go = (url) => location.assign(url),
  onClose,
}: Purpose & TLUiDialogProps): ReactNode {
  const [typed, setTyped] = useState('')
  const [at, setAt] = useState(0)
  const q = typed.trim()
  const asked = { queryKey: ['palette', q, !pick], queryFn: () => choicesFor(q, !!pick), gcTime: 0 }
  const query = useQuery({ ...asked, placeholderData: keepPreviousData })
  const choices = query.data ?? []
  function choose({ url, place }: Choice): void {
    onClose()
    if (pick) pick.onPick(place!)
    else go(url)
  }
  useEffect(() => void document.getElementById(`choice-${at}`)?.scrollIntoView({ block: 'nearest' }), [at])
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1, Enter: 0 }[event.key]
    if (step === undefined || event.nativeEvent.isComposing) return
    event.preventDefault()
    // Enter may come before the answer to what was typed.
    if (event.key === 'Enter')
      queries.ensureQueryData(asked).then(
        (found) => found[at] && choose(found[at]),
        () => {},
      )
    else setAt((at + step) % choices.length || 0)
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
          aria-activedescendant={choices[at] && `choice-${at}`}
          placeholder="Boards, shapes and cards"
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
export function PaletteKey({ go }: Pick<Purpose, 'go'>): null {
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
      open({ go })
    }
    addEventListener('keydown', onKey, true)
    return () => removeEventListener('keydown', onKey, true)
  })
  return null
}
