import type { Place } from '../../protocol/operations/library.ts'
import { call } from '../api.ts'
import { nameOf } from '../ui/place-link.tsx'

export interface Choice {
  name: string
  detail: string
  url: string
  place?: Place
  /** Given for a choice that acts, and leads nowhere. */
  run?(): void
}

const PAGES = {
  'All boards': '/',
  Map: '/map',
  Graph: '/graph',
  Review: '/review',
  Settings: '/settings',
  Trash: '/?in=trashed',
}
const RECENT = 8
const MOST_JUMPS = 3

function choiceOf(place: Place & { text: string; approximate?: boolean; comment?: string }): Choice {
  const isPage = new URL(place.url).searchParams.has('page')
  const text = place.text === (place.label || place.title) ? '' : place.text
  const details = [
    place.retired && 'Retired',
    isPage && 'Page',
    place.comment && 'Comment',
    place.approximate && 'Similar spelling',
    text,
  ]
  return { name: nameOf(place), url: place.url, place, detail: details.filter(Boolean).join(' · ') }
}

/** One page of what the palette offers. A picker offers only boards and shapes. */
export async function choicesFor(
  q: string,
  isPicking: boolean,
  cursor: string | undefined,
  actions: Choice[] = [],
): Promise<{ choices: Choice[]; cursor?: string }> {
  const acting = actions.filter(({ name }) => !cursor && name.includes(q.toLowerCase()))
  if (q.startsWith('/') && acting.length > 0) return { choices: acting }
  const [{ boards, folders }, found] = await Promise.all([
    call('browse', { limit: RECENT }),
    call('search', { q, cursor }),
  ])
  const jumps = [
    ...Object.entries(PAGES).map(([name, url]) => ({ name, url, detail: 'Page' })),
    ...(q ? folders : []).map(({ id, name }) => ({ name, url: `/?in=${id}`, detail: 'Folder' })),
  ].filter(({ name }) => !isPicking && !cursor && name.toLowerCase().includes(q.toLowerCase()))
  const recent = boards.map(({ id: board, title, url, readme: text }) =>
    choiceOf({ board, title, url, text }),
  )
  if (!q) return { choices: [...recent, ...jumps, ...acting] }
  const results = found.results.filter(({ shape, label }) => !isPicking || shape || label === undefined)
  return {
    choices: [...jumps.slice(0, MOST_JUMPS), ...results.map(choiceOf), ...acting],
    cursor: found.cursor,
  }
}
