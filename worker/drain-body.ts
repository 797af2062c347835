import { createMiddleware } from 'hono/factory'

/**
 * Reads past a body that was refused unread. Otherwise the connection breaks while the caller is still
 * sending, and they get a network error in place of the refusal.
 */
export const drainBody = createMiddleware(async ({ req }, next) => {
  await next()
  const { body } = req.raw
  if (body && !body.locked) await body.pipeTo(new WritableStream()).catch(() => {})
})
