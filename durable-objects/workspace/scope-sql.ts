import type { Scope } from '../../protocol/scope.ts'

/** An SQL condition on a column of board ids. It takes `scopeOf(scope)` as ?1. */
export const inScope = (column: string): string =>
  `(?1 IS NULL OR (${column} IN (SELECT value FROM json_each(?1, '$[1]'))) = (SELECT json_extract(?1, '$[0]')))`

export const scopeOf = ({ only, hidden }: Scope = {}): string | null =>
  (only ?? hidden?.length) ? JSON.stringify([only ? 1 : 0, only ?? hidden]) : null
