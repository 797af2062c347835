import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'

/** A site on loopback. It does not keep the process alive. */
export async function serveSite(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1').unref()
  await once(server, 'listening')
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => void server.close().closeAllConnections(),
  }
}

/** What the shared site answers, by path. A test adds pages under paths of its own. */
export const pages = new Map<string, RequestListener>([
  ['/', (_call, response) => response.end('<title>Home</title>')],
])

/** The one private origin that the shared servers may call. */
export const site = await serveSite((call, response) =>
  pages.has(call.url!) ? pages.get(call.url!)!(call, response) : response.writeHead(404).end(),
)
