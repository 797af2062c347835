import { wordsOf } from '../../../protocol/words.ts'

/** Splits a query at spaces. Each part is a phrase, whose words must be adjacent. */
export const phrasesOf = (query: string): string[] => query.split(/\s+/).map(wordsOf).filter(Boolean)
