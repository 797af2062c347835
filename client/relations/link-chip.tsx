import type { MouseEvent, ReactNode } from 'react'
import type { Place } from '../../protocol/operations/library.ts'
import type { Relation } from '../../protocol/operations/relations.ts'
import { clip } from '../../protocol/wording.ts'
import { useServer } from '../access/server-context.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { nameOf } from '../ui/place-link.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { useGo } from './use-links.ts'

export function PlaceChip({ place, children }: { place: Place; children?: ReactNode }): ReactNode {
  const { board } = useBoard()
  const go = useGo()
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey) return
    event.preventDefault()
    go(place.url)
  }
  return (
    <a className="chip link-chip" href={place.url} draggable={false} onClick={follow}>
      {children ??
        clip(place.board === board.id && place.shape ? place.label || place.shape : nameOf(place), 48)}
    </a>
  )
}

/** Where a link leads, or why it leads nowhere. A board that is missing can be made from it. */
export function LinkChip({ relation }: { relation: Relation }): ReactNode {
  const { status, to, target = '', alias } = relation
  const { isEditor } = useServer()
  const go = useGo()
  const title = target.replace(/(?<!\b[CF])#.*/, '').trim()
  const create = useLibraryAction('No board was made', async () =>
    go((await call('createBoard', { title })).url),
  )
  if (status === 'found') return <PlaceChip place={to!}>{alias}</PlaceChip>
  const why = { missing: to ? 'no such card' : 'missing', ambiguous: 'ambiguous', trashed: 'in the trash' }[
    status
  ]
  const words = `${clip(alias ?? target, 40)} · ${why}`
  if (to)
    return (
      <PlaceChip place={to}>
        <span className="link-broken">{words}</span>
      </PlaceChip>
    )
  if (status !== 'missing' || !isEditor) return <span className="chip link-chip link-broken">{words}</span>
  return (
    <button className="chip link-chip link-broken" onClick={() => create.mutate()}>
      {words} · create it
    </button>
  )
}
