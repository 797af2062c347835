import type { ServerEventBus } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { Problem } from '../../protocol/problem.ts'
import { admit } from '../access/admit.ts'
import type { RequestContext } from '../access/identify.ts'
import { invoke, onBoard } from '../operations/call.ts'
import { listen } from '../operations/listen.ts'

export const INBOX_TEMPLATE = 'drawroom://boards/{board}/inbox'

/** Cloudflare gives a request six open connections. */
const MOST_INBOXES = 5

export const boardOfInbox = (uri: string): string | undefined =>
  /^drawroom:\/\/boards\/(\w+)\/inbox$/.exec(uri)?.[1]

const listenRequest = z.object({
  method: z.literal('subscriptions/listen'),
  params: z.object({ notifications: z.object({ resourceSubscriptions: z.array(z.string()) }) }),
})

/** What waits in the caller's inbox, without leasing it. */
export async function peek(context: RequestContext, board: string): Promise<string | undefined> {
  const { actor, ...reach } = await admit(context, 'inbox', { role: 'editor' }, board)
  await onBoard({ ...context, ...reach }, (id) => invoke({ ...context, caller: { actor } }, id, 'peek', {}))
  return context.news.steering
}

/** For a request that subscribes to inboxes, the source of its notifications. The stream is held here, not in a board. */
export async function busFor(context: RequestContext, request: unknown): Promise<ServerEventBus | undefined> {
  const uris = listenRequest
    .safeParse(request)
    .data?.params.notifications.resourceSubscriptions.filter(boardOfInbox)
  if (!uris?.length) return undefined
  if (uris.length > MOST_INBOXES)
    throw new Problem('too_large', `One subscription takes ${MOST_INBOXES} inboxes at most.`)

  const inboxes = await Promise.all(
    uris.map(async (uri) => {
      const { actor, board } = await admit(context, 'inbox', { role: 'editor' }, boardOfInbox(uri))
      const socket = await listen(context.env, board, actor)
      return { uri, socket, hasNews: (await peek({ ...context, news: {} }, board)) !== undefined }
    }),
  )
  return {
    publish() {},
    subscribe(notify) {
      for (const { uri, socket, hasNews } of inboxes) {
        const tell = (): void => notify({ kind: 'resource_updated', uri })
        socket.addEventListener('message', tell)
        // The client then reads the resource, and so learns of a board that is gone or access that has ended.
        socket.addEventListener('close', tell)
        if (hasNews) queueMicrotask(tell)
      }
      return () => inboxes.forEach(({ socket }) => socket.readyState === WebSocket.OPEN && socket.close(1000))
    },
  }
}
