import type { Contract } from '../../../protocol/contract.ts'
import type { Input, OperationName, Output } from '../../../protocol/operations.ts'
import type { Caller } from '../../idempotency-store.ts'

/**
 * A board's handler of an operation. Its input and output are the contract's.
 *
 * @example
 * export const listAsks: Handler<SteeringDeps, 'listAsks'> = ({ asks }) => ({ asks: asks.pending() })
 */
export type Handler<Deps, Name extends OperationName> = (
  deps: Deps,
  input: Input<Name>,
  caller: Caller,
) => Output<Name> | Promise<Output<Name>>

export type Traits = Pick<Contract, 'serial' | 'passive' | 'refusedIf' | 'freesDisk'> & { isRead?: boolean }

/** Marks a handler that only the server itself calls, and gives it the traits that a contract would. */
export const internal = <Run extends object>(traits: Traits, handler: Run): Run & { traits: Traits } =>
  Object.assign(handler, { traits })
