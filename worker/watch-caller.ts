/**
 * Lets a long poll find out whether its caller is still there, before it takes a message for them. workerd notices a
 * closed connection only when it next writes to it, so this starts the reply with a byte that means nothing.
 */

type IsGone = () => Promise<boolean>

/** The routes on which a call may wait and then take something. */
const MAY_WAIT = /^\/(mcp|api\/boards\/[^/]+\/(inbox|asks(\/[^/]+)?))$/
const encoder = new TextEncoder()
const watches = new WeakMap<object, IsGone>()

/** For the request that has this execution context. */
export const callerWatchOf = (context: object): IsGone | undefined => watches.get(context)

const isEventStream = (response: Response): boolean =>
  response.headers.get('content-type')?.startsWith('text/event-stream') ?? false

export async function watchingCaller(
  request: Request,
  context: object,
  handle: () => Promise<Response>,
): Promise<Response> {
  if (!MAY_WAIT.test(new URL(request.url).pathname)) return handle()
  const { readable, writable } = new IdentityTransformStream()
  const writer = writable.getWriter()
  const firstAsked = Promise.withResolvers<undefined>()
  let filler = ' '
  watches.set(context, async () => {
    firstAsked.resolve(undefined)
    const isWritten = await writer.write(encoder.encode(filler)).then(
      () => true,
      () => false,
    )
    // One turn of the event loop reads the connection's reset, and the next passes it on.
    for (let turn = 0; turn < 2; turn++) await scheduler.wait(1)
    return !isWritten || request.signal.aborted
  })

  async function relay(response: Response): Promise<void> {
    // The status has gone out as 200, so a refusal can only cut the reply short.
    if (!response.ok) throw new Error('Refused after the reply began')
    for await (const chunk of response.body!) await writer.write(chunk)
    await writer.close()
  }

  const pending = handle()
  const ready = await Promise.race([pending, firstAsked.promise])
  if (ready && !isEventStream(ready)) return ready
  if (ready) filler = ':\n\n'
  pending.then(relay).catch((error: unknown) => writer.abort(error).catch(() => {}))
  // Compression would hold the byte back.
  return new Response(
    readable,
    ready ?? { headers: { 'content-type': 'application/json', 'content-encoding': 'identity' } },
  )
}
