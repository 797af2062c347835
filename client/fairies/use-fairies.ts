import type { UseQueryResult } from '@tanstack/react-query'
import { atom } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

export type ListedFairy = Output<'listFairies'>['fairies'][number]

/** The id of the fairy whose chat is open. */
export const chosenFairy = atom<string | undefined>('chosen fairy', undefined)

export const useFairies = (): UseQueryResult<Output<'listFairies'>> => useBoardQuery('fairies', 'listFairies')

/** The names chosen for a team request. While undefined, the panel shows a chat. */
export const team = atom<string[] | undefined>('team', undefined)

/** A click opens a fairy's chat. With Shift, or while a team is being chosen, it adds the fairy to the team or takes it out. */
export function pick({ id, name, under }: ListedFairy, isAdding: boolean, current?: ListedFairy): void {
  const names = team.get() ?? (isAdding && current && !current.under ? [current.name] : undefined)
  if (names && !under)
    team.set(names.includes(name) ? names.filter((each) => each !== name) : [...names, name])
  else chosenFairy.set(id)
}

export const currentOf = (fairies: ListedFairy[], id: string | undefined): ListedFairy | undefined =>
  fairies.find((fairy) => fairy.id === id) ?? fairies.find(({ isYours }) => isYours) ?? fairies[0]
