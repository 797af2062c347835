import { createServer } from 'node:http'
import Provider from 'oidc-provider'
import { afterAll, expect, test } from 'vitest'
import { json, request } from '../support/http.ts'
import { startHarness } from '../support/server.ts'

const SECRET = 'correct horse battery staple'

const listener = createServer()
await new Promise<void>((resolve) => listener.listen(0, '127.0.0.1', resolve))
const issuer = `http://127.0.0.1:${listener.address().port}`
const server = await startHarness({
  OWNER_SECRET: SECRET,
  OIDC_ISSUER: issuer,
  OIDC_CLIENT_ID: 'drawroom',
  OIDC_CLIENT_SECRET: 'a secret, with: signs',
  OIDC_ALLOW: 'Shop.example, guest@other.example',
})
// A login name is the account's address.
const provider = new Provider(issuer, {
  clients: [
    {
      client_id: 'drawroom',
      client_secret: 'a secret, with: signs',
      redirect_uris: [`${server.origin}/auth/oidc/callback`],
    },
  ],
  claims: { email: ['email', 'email_verified'] },
  findAccount: (_context, id) => ({
    accountId: id,
    claims: () => ({ sub: id, email: id, email_verified: !id.startsWith('unverified') }),
  }),
})
listener.on('request', provider.callback())
afterAll(() => (listener.close(), server.harness.close()))

/** Follows redirects and fills in the provider's forms as a browser would, up to a page of ours. */
async function signInAs(
  login: string,
  { start = '/auth/oidc?next=/map', cookie = '', tamper = (url: URL) => url } = {},
) {
  const jar = new Map(cookie ? [cookie.split('=') as [string, string]] : [])
  const headers = () => ({
    cookie: [...jar].map((pair) => pair.join('=')).join('; '),
    'sec-fetch-site': 'same-origin',
  })
  let [url, body] = [new URL(start, server.origin), undefined]
  while (url.origin === issuer || url.pathname.startsWith('/auth/')) {
    const response = await fetch(tamper(url), {
      method: body ? 'POST' : 'GET',
      body,
      headers: headers(),
      redirect: 'manual',
    })
    for (const line of response.headers.getSetCookie())
      jar.set(...(line.split(';')[0].split(/=(.*)/, 2) as [string, string]))
    const prompt = response.ok && /name="prompt" value="(\w+)"/.exec(await response.text())![1]
    body = prompt ? new URLSearchParams({ prompt, login, password: 'any' }) : undefined
    if (!prompt) url = new URL(response.headers.get('location')!, url)
  }
  return {
    page: url.href.replace(server.origin, ''),
    session: await (await fetch(`${server.origin}/api/session`, { headers: headers() })).json(),
  }
}

const signedIn = await request('POST', `${server.origin}/api/session`, { name: 'Olive', secret: SECRET })
const owner = { cookie: signedIn.headers.getSetCookie()[0].split(';')[0] }

test('a listed, verified address becomes an editor once, and stays out when removed', async () => {
  const { page, session } = await signInAs('ann@shop.example')
  expect([page, session]).toMatchObject(['/map', { name: 'ann', role: 'editor' }])
  const again = await signInAs('ann@shop.example', { start: '/auth/oidc?next=//elsewhere.invalid/' })
  expect([again.page, again.session.id]).toEqual(['/', session.id])
  await json(request('DELETE', `${server.origin}/api/members/${session.id}`, undefined, owner))
  expect(await signInAs('ann@shop.example')).toMatchObject({
    page: '/map?refused=removed',
    session: { status: 401 },
  })
})

test.each([
  ['unverified@shop.example', 'unverified'],
  ['other@other.example', 'unlisted'],
  ['eve@notshop.example', 'unlisted'],
  ['eve@shop.example@other.example', 'unlisted'],
])('%s is refused as %s', async (login, reason) => {
  expect(await signInAs(login)).toMatchObject({ page: `/map?refused=${reason}`, session: { status: 401 } })
})

test("an answer that is not to this browser's request is refused", async () => {
  const tamper = (url: URL) => (
    url.pathname.endsWith('/callback') && url.searchParams.set('state', 'other'),
    url
  )
  expect(await signInAs('bob@shop.example', { tamper })).toMatchObject({
    page: '/map?refused=failed',
    session: { status: 401 },
  })
})

test('a member adds an account as another way in', async () => {
  await signInAs('guest@other.example', { start: '/auth/oidc?link', ...owner })
  expect((await signInAs('guest@other.example')).session).toMatchObject({ id: 'owner', isOwner: true })
})
