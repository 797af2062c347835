// What scripts import as `drawroom/client`.
export { type Client, createClient } from '../protocol/client.ts'
export type { Input, OperationName, Output } from '../protocol/operations.ts'
export { Problem, type ProblemCode } from '../protocol/problem.ts'
