// What scripts import as `drawroom/client`.
//
// @example
// const call = createClient('http://localhost:8787')
// const { id, url } = await call('createBoard', { title: 'Plan' })
// await call('draw', { board: id, shapes: [{ id: 'api', text: 'API' }] })
export { type Client, createClient } from '../protocol/client.ts'
export type { Input, OperationName, Output } from '../protocol/operations.ts'
export { Problem, type ProblemCode } from '../protocol/problem.ts'
