/** Messages, tasks, asks, fairies, the runs of flows and comments are numbered: m1, t1, a1, f1, r1, c1. */
export type Prefix = 'm' | 't' | 'a' | 'f' | 'r' | 'c'

export const serialId = (prefix: Prefix, n: number): string => `${prefix}${n}`

/** 0, which nothing has, for what is not such an id. */
export const serialOf = (prefix: Prefix, id: string): number =>
  Number(new RegExp(`^${prefix}?(\\d{1,15})$`).exec(id)?.[1] ?? 0)
