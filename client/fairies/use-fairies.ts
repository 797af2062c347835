import type { UseQueryResult } from '@tanstack/react-query'
import { atom } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'

export type ListedFairy = Output<'listFairies'>['fairies'][number]

/** The id of the fairy whose chat is open. */
export const chosenFairy = atom<string | undefined>('chosen fairy', undefined)

export const useFairies = (): UseQueryResult<Output<'listFairies'>> => useBoardQuery('fairies', 'listFairies')
