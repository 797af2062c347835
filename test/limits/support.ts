import { expect } from 'vitest'

export const past = (limit: number) => 'x'.repeat(limit + 1)
export const many = <T>(length: number, item: (i: number) => T) => Array.from({ length }, (_, i) => item(i))
export const naming = (limit: number | string) => expect.stringContaining(String(limit))
