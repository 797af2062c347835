/** Messages, tasks, asks, fairies and the runs of flows are numbered: m1, t1, a1, f1, r1. */
export type Prefix = 'm' | 't' | 'a' | 'f' | 'r'

export const serialId = (prefix: Prefix, n: number): string => `${prefix}${n}`

/** 0, which nothing has, for what is not such an id. */
export const serialOf = (prefix: Prefix, id: string): number =>
  Number(new RegExp(`^${prefix}?(\\d{1,15})$`).exec(id)?.[1] ?? 0)
