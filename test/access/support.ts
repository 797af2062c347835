import { Board, uniqueTitle } from '../support/board.ts'
import { type Headers, json, request, succeeded } from '../support/http.ts'
import { startHarness } from '../support/server.ts'
import { site } from '../support/site.ts'

export const SECRET = 'correct horse battery staple'

/** One hosted server for all the files that this process runs. LOCAL_MODE must change nothing. */
export const server = await startHarness({
  OWNER_SECRET: SECRET,
  OUTBOUND_ALLOW: site.origin,
  // No test here sets a fairy to work.
  MODEL: 'openai-compatible/none',
  IMAGE_MODEL: 'openai-compatible/none',
  MODEL_BASE_URL: site.origin,
  LOCAL_MODE: 'true',
})

export const send = (method: string, path: string, body?: unknown, headers?: Headers) =>
  request(method, server.origin + path, body, headers)

export const cookieOf = (response: Response): Headers => ({
  cookie: response.headers.getSetCookie()[0]!.split(';')[0]!,
})

export const signIn = async () =>
  cookieOf(await succeeded(send('POST', '/api/session', { name: 'Owner', secret: SECRET })))

export const owner = await signIn()

/** A board of the owner's, with one shape. */
export async function ownersBoard(title = uniqueTitle()) {
  const board = new Board((await json(send('POST', '/api/boards', { title }, owner))).id, owner, server)
  await board.draw({ shapes: [{ id: 'a', x: 0, y: 0 }], arrows: [{ from: 'a', to: 'a' }] })
  return Object.assign(board, { title })
}

export async function tokenFor(terms: object, maker = owner) {
  const made = await json(send('POST', '/api/tokens', { name: 'Bot', ...terms }, maker))
  return { ...made, headers: { authorization: `Bearer ${made.token}` } }
}

let visitors = 0

/** From an address of its own, so that no test uses up another's rate. */
export const follow = (url: string, headers: Headers = {}) =>
  fetch(url, { redirect: 'manual', headers: { 'cf-connecting-ip': `2001:db8::${++visitors}`, ...headers } })

export async function guestOn(board: Board, terms: object, headers?: Headers) {
  const link = await json(board.request('POST', '/links', terms, owner))
  return { ...link, headers: cookieOf(await follow(link.url, headers)) }
}

export async function workspaceSql(query: string) {
  const storage = await server.harness.getWorker().getDurableObjectStorage('Workspace', { name: 'workspace' })
  return storage.exec(query)
}

/** A new member, with their cookie. */
export async function memberAs(role: string, name = `New ${role}`) {
  const { invite } = await json(send('POST', '/api/invites', { role }, owner))
  const response = await succeeded(send('POST', '/api/session', { name, invite }))
  return { ...(await response.json()), headers: cookieOf(response) }
}
