import { createHmac } from 'node:crypto'
import type { RequestListener } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { exemptOriginsOf, objectionTo } from '../../durable-objects/outbound/address-rule.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Board } from '../support/board.ts'
import { agent, json, refusal, request } from '../support/http.ts'
import { startHarness } from '../support/server.ts'
import { serveSite } from '../support/site.ts'

// The rule is a pure function: nothing is sent to these.
test.each([
  ...[
    'localhost',
    'LOCALHOST.',
    'a.localhost',
    'printer',
    'db.internal',
    'nas.local',
    '127.0.0.1',
    '127.1',
    '0x7f.1',
  ],
  ...[
    '2130706433',
    '0.0.0.0',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.1.1',
    '169.254.0.9',
    '100.64.0.1',
    '224.0.0.1',
  ],
  ...[
    '[::1]',
    '[::]',
    '[fd00::1]',
    '[fe80::1]',
    '[::ffff:10.0.0.1]',
    '[::10.0.0.1]',
    '[64:ff9b::a00:1]',
    '[2002:a00:1::]',
  ],
])('%s is private', (host) => {
  expect(objectionTo(`https://${host}/`, [])).toContain('private')
})

test('only HTTPS to a public address is let through, and exempt origins exactly', () => {
  const exempt = exemptOriginsOf({
    OUTBOUND_ALLOW: 'http://10.0.0.1:81, nonsense',
    MODEL_BASE_URL: 'http://llm:9/v1',
  })
  const allowed = [
    'https://example.com/a',
    'https://93.184.215.14/',
    'https://[2606:2800::1]/',
    'http://10.0.0.1:81/x',
    'http://llm:9/',
  ]
  const refused = [
    'http://example.com/',
    'https://u:p@example.com/',
    'file:///x',
    'data:,x',
    'x',
    'http://10.0.0.1:82/',
    'http://llm:9@10.0.0.2/',
  ]
  expect([...allowed, ...refused].filter((url) => !objectionTo(url, exempt))).toEqual(allowed)
})

async function serve(listener: RequestListener) {
  const { origin, close } = await serveSite(listener)
  onTestFinished(close)
  return origin
}

test('a webhook is signed and retried, and goes through the guard', async () => {
  const calls = []
  let strays = 0
  const unlisted = await serve((_request, response) => response.end(String(strays++)))
  const listed = await serve(async (call, response) => {
    const body = await text(call)
    if (call.url === '/away') return response.writeHead(307, { location: unlisted }).end()
    if (call.url === '/loop') return response.writeHead(308, { location: '/loop' }).end()
    if (call.url === '/large') return response.end(Buffer.alloc(LIMITS.outboundBytes + 1))
    calls.push({ headers: call.headers, body })
    response.writeHead(calls.length === 1 ? 503 : 204).end()
  })
  const server = await startHarness({ LOCAL_MODE: 'true', OUTBOUND_ALLOW: listed })
  onTestFinished(() => server.harness.close())
  const ada = new Board((await json(request('POST', `${server.origin}/api/boards`))).id, agent('Ada'), server)
  const wake = async (name: string, url: string) => {
    const { secret } = await ada.as(agent(name)).call('setWebhook', { agent: name, url })
    await ada.call('sendMessage', { text: 'Private', to: name })
    return secret
  }

  expect(await refusal(ada.send('setWebhook', { agent: 'Ada', url: unlisted }))).toMatchObject({
    field: 'url',
  })
  expect(await refusal(ada.send('setWebhook', { agent: 'Bo', url: listed }))).toMatchObject({ status: 403 })
  const secret = await wake('Bo', listed)
  for (const name of ['away', 'loop', 'large']) await wake(name, `${listed}/${name}`)

  await expect.poll(() => calls.length).toBe(2)
  const [first, { headers, body }] = calls
  const signed = `${first.headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', Buffer.from(secret.slice(6), 'base64'))
      .update(signed)
      .digest('base64')}`,
  )
  expect(JSON.parse(body)).toEqual({ type: 'inbox', board: ada.id, agent: 'Bo', queued: 1 })
  await expect
    .poll(async () =>
      Object.fromEntries(
        (await ada.call('listAgents')).agents.map(({ name, webhook }) => [name, webhook?.error]),
      ),
    )
    .toEqual({
      away: expect.stringContaining('private'),
      loop: expect.stringContaining('redirected'),
      large: expect.stringContaining('1 MB'),
    })
  expect(strays).toBe(0)
})
