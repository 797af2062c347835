import { createHash } from 'node:crypto'
import { once } from 'node:events'
import type { Page } from '@playwright/test'
import { WebSocket } from 'ws'
import { createClient } from '../../protocol/client.ts'
import { expectAccessible } from './support/axe.ts'
import { expect, test as base, withServer } from './support/fixtures.ts'

const SECRET = 'correct horse battery staple'

async function signIn(page: Page, secret = SECRET) {
  await page.getByLabel('Your name').fill('Olive')
  await page.getByLabel("Owner's secret").fill(secret)
  await page.getByRole('button', { name: 'Sign in' }).click()
}

interface Fixtures {
  /** The owner, signed in and on a blank page, and the id of a new board. */
  signedIn: { page: Page; board: string }
  /** The owner, with that board open. */
  owner: Page
}

const test = base.extend<Fixtures, { hostedUrl: string }>({
  hostedUrl: [({ browserName: _ }, use) => withServer({ OWNER_SECRET: SECRET }, use), { scope: 'worker' }],
  baseURL: ({ hostedUrl }, use) => use(hostedUrl),
  async signedIn({ person }, use) {
    const page = await person()
    await expect(
      await page.request.post('/api/session', { data: { name: 'Olive', secret: SECRET } }),
    ).toBeOK()
    const { id } = await (await page.request.post('/api/boards', { data: {} })).json()
    await use({ page, board: id })
  },
  async owner({ signedIn: { page, board } }, use) {
    await page.goto(`/b/${board}`)
    await page.waitForFunction(() => window.editor)
    await use(page)
  },
})

const boardOf = (page: Page) => new URL(page.url()).pathname.slice('/b/'.length)
const shapeCount = (page: Page) => page.evaluate(() => window.editor!.getCurrentPageShapes().length)
const addShape = (page: Page) => page.evaluate(() => void window.editor!.createShape({ type: 'geo' }))

async function share(owner: Page, role: string) {
  await owner.getByRole('button', { name: 'Share' }).click()
  await owner.getByLabel('Role').selectOption(role)
  await owner.getByRole('button', { name: 'Create link' }).click()
  return owner.getByRole('dialog').locator('code').innerText()
}

test('a stranger is asked to sign in, is told of a wrong secret, and can sign out again', async ({
  person,
}) => {
  const page = await person()
  await page.goto('/')
  await signIn(page, 'wrong')
  await expect(page.getByRole('alert')).toContainText('OWNER_SECRET')
  await expectAccessible(page)
  await signIn(page)
  await expect(page).toHaveTitle('Drawroom')
  // As a tab leaves it that was closed offline.
  await page.evaluate(async () => {
    const opening = indexedDB.open('drawroom')
    opening.onupgradeneeded = () => opening.result.createObjectStore('unsent')
    await new Promise((resolve) => (opening.onsuccess = resolve))
    const writing = opening.result.transaction('unsent', 'readwrite')
    writing.objectStore('unsent').put({ board: 'gone', title: 'Checkout', texts: [] }, 'unsent 1')
    await new Promise((resolve) => (writing.oncomplete = resolve))
  })
  await page.reload()
  await expect(page.getByText('edits to “Checkout” were not saved')).toBeVisible()
  await page.getByRole('button', { name: 'Sign out' }).click()
  await expect(page.getByRole('dialog')).toContainText(
    'Only this browser has your latest edits to “Checkout”',
  )
  await page.getByRole('button', { name: 'Delete them and sign out' }).click()
  await expect(page.getByRole('heading', { name: 'Sign in to Drawroom' })).toBeVisible()
  await expect(page.getByText('were not saved')).toHaveCount(0)
})

test('a guest comes by a link, gives a name, edits, and is put off when it is revoked', async ({
  owner,
  person,
}) => {
  const link = await share(owner, 'Can edit')
  await expectAccessible(owner, ['[role=dialog]'])
  const guest = await person()
  await guest.goto(link)
  await guest.getByLabel('Your name').fill('Gil')
  await expectAccessible(guest, ['.name-prompt'])
  expect(guest.url()).toBe(owner.url())
  const rejoined = guest.waitForEvent('websocket')
  await guest.keyboard.press('Enter')
  await rejoined
  await addShape(guest)
  await expect
    .poll(async () => (await (await owner.request.get(`/api/boards/${boardOf(owner)}/shapes`)).json()).shapes)
    .toMatchObject([{ by: 'Gil' }])

  await guest.getByRole('button', { name: 'Agents' }).click()
  await expect(guest.getByText('Your link lets you edit, but not direct agents.')).toBeVisible()
  await owner.getByRole('checkbox', { name: 'Can direct agents', exact: true }).check()
  await expect(guest.getByRole('button', { name: 'Send' })).toBeVisible()

  const viewing = await (
    await owner.request.post(`/api/boards/${boardOf(owner)}/links`, { data: { role: 'viewer' } })
  ).json()
  await guest.request.get(viewing.url)
  await owner.getByRole('button', { name: 'Revoke: Can edit' }).click()
  await expect(guest.getByText('View only')).toBeVisible()
  await owner.request.delete(`/api/boards/${boardOf(owner)}/links/${viewing.id}`)
  await expect(guest.getByRole('heading', { name: 'Your access has ended' })).toBeVisible()
  await guest.goto(link)
  await expect(guest.getByRole('heading', { name: 'This link does not work' })).toBeVisible()
})

test('a viewer sees edits live and has nothing to edit with', async ({ person }) => {
  // The other tests' owner skips these screens.
  const owner = await person({ expected: /pictures\.invalid/ })
  await owner.goto('/')
  await signIn(owner)
  await owner.getByRole('button', { name: 'New board' }).click()
  await owner.waitForFunction(() => window.editor)

  const viewer = await person({ expected: /pictures\.invalid/ })
  await viewer.goto(await share(owner, 'Can view'))
  await expect(viewer.getByText('View only')).toBeVisible()
  await expect(viewer.getByRole('button', { name: 'Agents' })).toHaveCount(0)
  await addShape(owner)
  await expect.poll(() => shapeCount(viewer)).toBe(1)
  expect(await viewer.evaluate(() => window.editor!.getIsReadonly())).toBe(true)

  // Whether a page may load is each reader's own choice.
  const post = async (path, data) =>
    expect(await owner.request.post(`/api/boards/${boardOf(owner)}/${path}`, { data })).toBeOK()
  const text = '<img src="https://pictures.invalid/a.png">'
  await post('draw', { shapes: [{ id: 'page', type: 'html', text, x: 200, y: 200 }] })
  const offerIn = (page) => page.getByRole('button', { name: 'Allow loading' })
  await offerIn(viewer).click()
  await expect(viewer.locator('.card-frame')).toHaveAttribute('src', /network=https/)
  await expect(offerIn(owner)).toBeVisible()

  await viewer.getByRole('link', { name: 'All boards' }).click()
  await expect(viewer.getByRole('listitem')).toHaveCount(1)
  await expect(viewer.getByRole('button', { name: /New board|Delete|Create token/ })).toHaveCount(0)

  const shapes = ['plan', 'load'].map((id) => ({ id, type: 'markdown', text: id }))
  await post('draw', { shapes, arrows: [{ from: 'plan', to: 'load' }] })
  await post('relations', { shape: 'plan>load', kind: 'depends on' })
  await post('draw', { shapes: [{ id: 'load', append: ' has doubled' }] })
  await viewer.getByRole('link', { name: /^Review/ }).click()
  await expect(viewer.getByRole('article')).toContainText('An editor of its board can review it.')
  await expect(viewer.getByRole('article').getByRole('button')).toHaveCount(0)
})

test('an invited member adds a passkey, comes back by it, and is lowered and removed with a board open', async ({
  signedIn: { page: owner, board },
  person,
}) => {
  await owner.goto('/settings')
  await owner.getByRole('button', { name: 'Create invitation' }).click()
  const ann = await person()
  const devtools = await ann.context().newCDPSession(ann)
  await devtools.send('WebAuthn.enable')
  await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  })
  await ann.goto(await owner.getByText('/join#').innerText())
  await ann.getByLabel('Your name').fill('Ann')
  expect(ann.url()).not.toContain('#')
  await ann.getByRole('button', { name: 'Accept' }).click()
  await ann.getByRole('button', { name: 'Add a passkey' }).click()
  await ann.getByRole('button', { name: 'Sign out' }).click()
  await expect(ann.getByRole('heading', { name: 'Sign in to Drawroom' })).toBeVisible()
  await ann.goto(`/b/${board}`)
  const signing = ann.waitForRequest('**/api/session/passkey')
  await ann.getByRole('button', { name: 'Use a passkey' }).click()
  await expect(ann.getByTestId('tools.rectangle')).toBeVisible()
  const replay = await ann.request.post((await signing).url(), { data: (await signing).postDataJSON() })
  expect(replay.status()).toBe(401)

  await owner.reload()
  await owner.getByLabel('Role of Ann').selectOption('Viewer')
  await owner.getByRole('button', { name: 'Change the role' }).click()
  await expect(ann.getByText('View only')).toBeVisible()
  await owner.getByRole('button', { name: 'Back up now' }).click()
  await expect(owner.getByText('Made by hand')).toBeVisible()
  await expectAccessible(owner)
  await owner.getByRole('button', { name: 'Remove: Ann' }).click()
  await owner.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(ann.getByRole('heading', { name: 'Your access has ended' })).toBeVisible()
  await expect(owner.getByText('removed Ann')).toBeVisible()
})

test('a token made on the page works until it is revoked there', async ({
  signedIn: { page: owner, board },
  baseURL,
}) => {
  await owner.goto('/')
  await owner.getByLabel('Name on its edits').fill('Nightly <job>')
  await owner.getByRole('combobox', { name: 'Board' }).selectOption(board)
  await owner.getByRole('button', { name: 'Create token' }).click()
  const token = await owner.getByText(/^drawroom_/).innerText()
  await expectAccessible(owner)
  const script = createClient(baseURL!, { authorization: `Bearer ${token}` })
  expect((await script('listBoards', {})).boards).toMatchObject([{ id: board }])
  const revoke = owner.getByRole('button', { name: 'Revoke: Nightly <job>' })
  await revoke.click()
  await expect(revoke).toHaveCount(0)
  await expect(owner.locator('.tokens')).toBeFocused()
  await expect(script('listBoards', {})).rejects.toThrow('revoked')
})

test('the consent page signs the owner in, and gives the app the board and role picked', async ({
  signedIn: { page: owner, board },
  person,
  request,
  baseURL,
}) => {
  const redirect_uri = `${baseURL}/health`
  const registration = {
    client_name: '<i>Chat</i>',
    redirect_uris: [redirect_uri],
    token_endpoint_auth_method: 'none',
  }
  const { client_id } = await (await request.post('/oauth/register', { data: registration })).json()
  const code_verifier = 'v'.repeat(43)
  const code_challenge = createHash('sha256').update(code_verifier).digest('base64url')
  const query = {
    client_id,
    redirect_uri,
    code_challenge,
    code_challenge_method: 'S256',
    response_type: 'code',
  }

  const page = await person()
  await page.goto(`/authorize?${new URLSearchParams(query)}`)
  await signIn(page)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Connect “<i>Chat</i>”?')
  await expect(page.locator('select:invalid')).toHaveCount(2)
  await page.getByRole('combobox', { name: 'Board' }).selectOption(board)
  await page.getByLabel('Role').selectOption('Can view')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Allow' }).click()
  await page.waitForURL(/code=/)

  const code = new URL(page.url()).searchParams.get('code')!
  const form = { grant_type: 'authorization_code', client_id, redirect_uri, code, code_verifier }
  expect(await (await request.post('/oauth/token', { form })).json()).toHaveProperty('access_token')
  expect((await (await owner.request.get('/api/tokens')).json()).tokens).toContainEqual(
    expect.objectContaining({ name: '<i>Chat</i>', role: 'viewer', board }),
  )
})

for (const [licenseKey, heading] of [
  [undefined, 'This server needs a tldraw licence key'],
  ['not-a-key', "tldraw has not accepted this server's key"],
]) {
  test(`over HTTPS with the key ${licenseKey}, the page says what to set`, async ({
    signedIn: { page: owner, board },
    browser,
    baseURL,
  }) => {
    // The browser is shown the test's server at a public address, and reaches nothing else.
    const PUBLIC = 'https://drawroom.invalid'
    const cookie = (await owner.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ')
    const page = await browser.newPage()
    await page.route('**', async (route) => {
      const { origin, pathname, search } = new URL(route.request().url())
      if (origin !== PUBLIC) return route.abort()
      if (pathname === '/api/config') return route.fulfill({ json: { mode: 'hosted', licenseKey } })
      const response = await route.fetch({ url: baseURL + pathname + search, headers: { cookie } })
      return route.fulfill({ response })
    })
    await page.routeWebSocket(/./, (socket) => {
      const server = new WebSocket(socket.url().replace('wss://drawroom.invalid', baseURL!), {
        headers: { cookie },
      })
      const opened = once(server, 'open')
      socket.onMessage((message) => void opened.then(() => server.send(message)))
      server.on('message', (message) => socket.send(String(message)))
      page.on('close', () => server.terminate())
    })
    await page.goto(`${PUBLIC}/b/${board}`)
    await expect(page.getByRole('heading', { name: heading })).toBeVisible()
    await expect(page.getByText('TLDRAW_LICENSE_KEY')).toBeVisible()
    await page.unrouteAll({ behavior: 'ignoreErrors' })
  })
}
