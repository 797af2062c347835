import { z } from 'zod'
import { workspaceOf, type WorkspaceStub } from '../../durable-objects/workspace/stub.ts'
import type { RequestContext } from '../access/identify.ts'

const requestId = z.union([z.string().max(200), z.number()])
const request = z.object({ id: requestId })
const cancelled = z.object({ method: z.literal('notifications/cancelled'), params: z.object({ requestId }) })

/**
 * Before 2026-07-28 a client cancels by a notification, and leaves the request's connection open. This notes such a
 * notification, and lets a request ask for one. Two clients of one agent may use the same id: the other's wait then only ends early.
 */
export async function withCancellation(context: RequestContext, message: unknown): Promise<RequestContext> {
  const workspace = (): WorkspaceStub => workspaceOf(context.env)
  const callOf = (id: string | number): string => JSON.stringify([context.identity.id, id])
  const notice = cancelled.safeParse(message).data
  if (notice) await workspace().cancelCall(callOf(notice.params.requestId))
  const id = request.safeParse(message).data?.id
  if (id === undefined) return context
  const start = Date.now()
  // A board's messages go on while the workspace is down.
  const wasRequested = (): Promise<boolean> =>
    workspace()
      .isCancelled(callOf(id), start)
      .catch(() => false)
  return {
    ...context,
    isCancelled: async () => (await Promise.all([wasRequested(), context.isCancelled?.()])).includes(true),
  }
}
