import { currentRequest, logError } from '../durable-objects/log.ts'
import { oversizeOr } from '../durable-objects/oversize.ts'
import { Problem } from '../protocol/problem.ts'

/** What a caller is told of an error. A bug's details go to the log, not to the caller. */
export function problemOf(thrown: unknown): Problem {
  const error = oversizeOr(thrown)
  if (error instanceof Problem) return error
  logError('call failed', error)
  const request = currentRequest.getStore()
  return new Problem(
    'internal',
    `The server failed on this call. The cause is in its log${request ? `, under ${request}` : ''}.`,
  )
}

export function problemResponse(problem: Problem, headers: Record<string, string> = {}): Response {
  const document = problem.toJSON()
  return Response.json(document, {
    status: document.status,
    // Every rate is counted by the minute.
    headers: {
      ...headers,
      'content-type': 'application/problem+json',
      ...(document.status === 429 && { 'retry-after': '60' }),
    },
  })
}
