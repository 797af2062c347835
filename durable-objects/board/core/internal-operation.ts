import type { Contract } from '../../../protocol/contract.ts'

export type Traits = Pick<Contract, 'serial' | 'passive' | 'refusedIf' | 'freesDisk'> & { isRead?: boolean }

/** Marks a handler that only the server itself calls, and gives it the traits that a contract would. */
export const internal = <Handler extends object>(
  traits: Traits,
  handler: Handler,
): Handler & { traits: Traits } => Object.assign(handler, { traits })
