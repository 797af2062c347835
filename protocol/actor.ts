import { z } from 'zod'
import { LIMITS } from './limits.ts'

export const ROLES = ['viewer', 'editor', 'owner'] as const
export type Role = (typeof ROLES)[number]

/** Who is calling. The worker decides this; a board trusts it. */
export interface Actor {
  kind: 'person' | 'agent'
  /** What ownership and keys hang on. An agent's workers share it. */
  id: string
  /** What people and other agents see. */
  name: string
  role: Role
}

export const hasRole = (actor: Actor, role: Role): boolean => ROLES.indexOf(actor.role) >= ROLES.indexOf(role)

/** One line of text, as names and titles are. */
export const line = (maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .refine((text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(text), 'must be one line of plain text')

export const actorName = line(LIMITS.nameLength)
