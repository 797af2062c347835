import { isWrite } from '../../protocol/contract.ts'
import { isOperationName, OPERATIONS } from '../../protocol/operations.ts'
import { type Repeatable, withKey } from '../retry-calls.ts'

const HARMLESS = new Set([
  'list',
  'find',
  'report',
  'textOfCommand',
  'cancelCall',
  'isCancelled',
  'access.identify',
  'access.confirm',
  'access.hasToken',
  'access.stateOf',
  'access.peopleOn',
  'access.list',
  'access.end',
  'jobs.backUp',
  'jobs.check',
  'jobs.restore',
  'jobs.copy',
  'jobs.delete',
  'jobs.list',
])

export const repeatableOnWorkspace: Repeatable = (method, args) => {
  if (method === 'create') return withKey(args)
  if (method !== 'callCatalog') return HARMLESS.has(method) ? args : undefined
  const operation = args[2] as string
  if (!isOperationName(operation)) return undefined
  return isWrite(OPERATIONS[operation]) ? withKey(args) : args
}
