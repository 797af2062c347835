import { Hono } from 'hono'
import { downloadBehind, DOWNLOADS } from './access/download-links.ts'
import { contextOfToken } from './access/identify.ts'
import { limitAnonymousCalls } from './access/rate-limits.ts'
import type { App } from './env.ts'
import { fileResponse } from './rest.ts'
import { runOperation } from './run-operation.ts'

/** The file is always an attachment, so that no page is ever shown at the link's address. */
export const downloadRoute = new Hono<App>().get(`${DOWNLOADS}/:secret`, limitAnonymousCalls, async (c) => {
  const { tokenHash, operation, input } = await downloadBehind(c.env, c.req.param('secret'))
  const { output } = await runOperation(await contextOfToken(c, tokenHash), operation, input)
  const response = fileResponse(output, 'attachment')
  response.headers.set('cache-control', 'no-store')
  return response
})
