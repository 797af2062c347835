import { atom } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'

export type Author = Output<'listAuthors'>['authors'][number]

/** The agent whose shapes stand out while the rest are dimmed. Local to this tab. */
export const spotlight = atom<string | undefined>('spotlight', undefined)

/** An agent and its workers. */
export const familyOf = (authors: Author[], agent: string): Author[] =>
  authors.filter(({ name, under }) => name === agent || under === agent)
