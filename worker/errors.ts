import { checkDisk, diskRefusal } from '../durable-objects/disk.ts'
import { currentRequest, logError } from '../durable-objects/log.ts'
import { oversizeOr } from '../durable-objects/oversize.ts'
import { Problem } from '../protocol/problem.ts'
import type { Env } from './env.ts'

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

/** If an error may be the disk's doing, and the disk is full, the refusal that says so. */
export async function diskRefusalFor(env: Env, error: unknown): Promise<Problem | undefined> {
  if (error instanceof Problem && error.code !== 'unavailable') return undefined
  await checkDisk(env, true)
  return diskRefusal()
}
