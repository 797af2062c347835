import type { Sql } from '../../sql.ts'

/**
 * Drops the spellings that no text has, since FTS5 takes long over each of some hundreds. The vocabulary is of all
 * boards, but a spelling that only a hidden board has goes on to match nothing, so no result depends on it.
 */
export type Sieve = (spellings: string[], part: 'whole' | 'starts') => string[]

const NEXT_WORD = `SELECT min(term) FROM (
  SELECT * FROM (SELECT term FROM words_in_search WHERE term >= ?1 LIMIT 1) UNION ALL
  SELECT * FROM (SELECT term FROM words_in_passage_search WHERE term >= ?1 LIMIT 1))`

/** Walks the spellings and the vocabulary in order, so that one look-up rules out all before the next word. */
export const sieveOf =
  (sql: Sql): Sieve =>
  (spellings, part) => {
    let next: string | null = ''
    return spellings.toSorted().filter((spelling) => {
      const word = spelling.split(' ', 1)[0]!
      if (next !== null && next < word) next = sql.value<string | null>(NEXT_WORD, word)
      return part === 'whole' ? next === word : next?.startsWith(word)
    })
  }
