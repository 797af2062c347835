import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { BLIND, lastOf, withFairy } from '../fairies/support.ts'
import { owner, ownersBoard, send } from '../access/support.ts'
import { indexed, uniqueWord } from '../library/support.ts'
import { stage, texts } from '../steering/support.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { json, person, refusal } from '../support/http.ts'
import { connect, HANDSHAKES, SHOWS_APPS } from '../support/mcp.ts'
import { calling } from '../support/model.ts'
import { pages, site } from '../support/site.ts'
import { serveTools } from '../support/tool-server.ts'
import { many, naming } from './support.ts'

const never = () => new Promise(() => {})
const LONG = { timeout: 900_000, interval: 500 }

/** A fairy that calls an outside tool, and then answers. */
async function withTool(tool) {
  const fairy = await withFairy([calling('outside_work'), 'Done.'], { abilities: ['say', 'servers'] })
  await fairy.pat.call('addToolServer', { name: 'outside', url: serveTools({ work: tool }).url })
  await fairy.tell('Work')
  await expect.poll(() => fairy.sent.length, LONG).toBe(2)
  return lastOf(fairy.sent[1])
}

/** Limits that take minutes or thousands of calls to reach. */
describe.runIf(process.env.ALL_LIMITS)('at length', LONG, () => {
  test('a wait is cut to waitSeconds, and a lease ends after leaseSeconds', async () => {
    const { ada, steer } = await stage()
    await steer('Again')
    expect(texts(await ada.call('inbox'))).toEqual(['Again'])
    const replies = []
    while (!replies.at(-1)?.length) replies.push(texts(await ada.call('inbox', { wait: 3600 })))
    expect(replies).toEqual([
      ...many(Math.floor(LIMITS.leaseSeconds / LIMITS.waitSeconds), () => []),
      ['Again'],
    ])
  })

  test('a line that is not polled ends after pollGapSeconds', async () => {
    const board = (await newBoard()).as(await person('Pat'))
    const { line } = await json(board.request('POST', '/lines', { sessionId: 'a' }))
    const poll = () => board.request('GET', `/lines/${line}?wait=0`).then((reply) => reply.json())
    const open = await poll()
    await sleep(1000 * (LIMITS.pollGapSeconds + 5))
    expect([open.closed, (await poll()).closed]).toEqual([undefined, expect.anything()])
  })

  test('a site that never answers, or redirects for ever, is given up', async () => {
    pages.set('/never', () => {})
    pages.set('/round', (_call, response) => response.writeHead(302, { location: '/round' }).end())
    const board = await newBoard()
    const replyTo = async (path: string) =>
      (
        await board.send('draw', {
          shapes: [{ id: path.slice(1), type: 'webpage', src: site.origin + path }],
        })
      ).text()
    expect(await replyTo('/never')).toContain(`${LIMITS.outboundSeconds} seconds`)
    expect(await replyTo('/round')).toContain(`${LIMITS.redirects} times`)
  })

  test('a page is read up to pageElements, and says that it goes on', async () => {
    const html = `<html><body>${'<p>Word</p>'.repeat(LIMITS.pageElements)}<p>Last</p>`
    pages.set('/vast', (_call, response) => response.setHeader('content-type', 'text/html').end(html))
    const board = await newBoard({ shapes: [{ id: 'a', type: 'webpage', src: `${site.origin}/vast` }] })
    expect((await board.call('getCard', { id: 'a' })).text).toMatch(/Word\n\n\(The page goes on\.\)$/)
  })

  test('an outside tool has serverSeconds, and its result is cut to serverResult', async () => {
    expect(await withTool(never)).toMatch(/timed out/i)
    const result = await withTool(() => 'q'.repeat(2 * LIMITS.serverResult))
    expect(/q{99,}/.exec(result)[0].length).toBeCloseTo(LIMITS.serverResult, -1)
  })

  test('a step has stepTokens and stepSeconds', async () => {
    const { sent, tell, chat } = await withFairy([never], BLIND)
    await tell('Think')
    await expect
      .poll(async () => JSON.stringify(await chat()), LONG)
      .toContain(`${LIMITS.stepSeconds} seconds`)
    expect(sent[0].max_tokens).toBe(LIMITS.stepTokens)
  })

  test('a request stops at fairyTokens, and a chat keeps keptChatLines', async () => {
    const costly = {
      ...calling('scene'),
      usage: { prompt_tokens: LIMITS.fairyTokens / 2, completion_tokens: 1 },
    }
    const { pat, ask, chat } = await withFairy([costly, costly, 'Yes.'], BLIND)
    expect((await pat.call('listFairies')).usage.budget).toBe(LIMITS.dailyTokens)
    expect(await ask('Read')).toContain(`${LIMITS.fairyTokens} tokens`)
    for (let n = 0; n < LIMITS.keptChatLines / 2; n++) await ask('There?')
    expect(await chat()).toHaveLength(LIMITS.keptChatLines)
  })

  test('a run stops at flowSteps or flowLength, and keptFlows are kept', async () => {
    const { ada, pat } = await withFairy(['Yes.'])
    const ring = (stem: string, texts: string[]) =>
      ada.draw({
        shapes: texts.map((text, i) => ({ id: `${stem}${i}`, text })),
        arrows: texts.map((_, i) => ({ from: `${stem}${i}`, to: `${stem}${(i + 1) % texts.length}` })),
      })
    await ring('a', ['State: 1', ...many(5, () => 'Do: Think')])
    await ring('b', [
      'State: 1',
      ...many(
        LIMITS.flowLength / LIMITS.textLength + 1,
        () => `Do: ${'word '.repeat(LIMITS.textLength / 5 - 1)}`,
      ),
    ])
    const { id } = await pat.call('runFlow', { shape: 'a0' })
    await expect
      .poll(async () => (await pat.call('getFlow', { id })).reason, LONG)
      .toContain(`${LIMITS.flowSteps} steps`)
    expect(await refusal(pat.send('runFlow', { shape: 'b0' }))).toMatchObject({
      status: 413,
      detail: naming(LIMITS.flowLength),
    })
    for (let n = 0; n <= LIMITS.keptFlows; n++)
      await pat.call('stopFlow', { id: (await pat.call('runFlow', { shape: 'a0', to: 'Bo' })).id })
    expect(await pat.sql('SELECT count(*) AS n FROM flow_runs')).toEqual([{ n: LIMITS.keptFlows }])
  })

  test('keptReadings are kept', async () => {
    const { ada } = await stage()
    for (let n = 0; n <= LIMITS.keptReadings; n++) await ada.scene({ ids: [n % 2 ? 'a' : 'b'] })
    expect(await ada.sql('SELECT count(*) AS n FROM readings')).toEqual([{ n: LIMITS.keptReadings }])
  })

  test('search reads a card up to cardLength', async () => {
    const [early, late] = [uniqueWord(), uniqueWord()]
    const text = `${early} ${'word '.repeat(LIMITS.cardLength / 5 - 10)}${late}`
    const board = await newBoard({ shapes: [{ id: 'a', type: 'markdown', text }] })
    await indexed(board)
    expect((await board.call('search', { q: `${early} ${late}` })).results).toHaveLength(1)
  })

  test('cards past batchLength are refused, though the call itself is small', async () => {
    const cards = many(LIMITS.batchLength / LIMITS.cardLength + 1, (i) => ({
      id: `c${i}`,
      type: 'code',
      text: 'a\n'.repeat(LIMITS.cardLength / 2),
    }))
    const board = await newBoard(...cards.map((card) => ({ shapes: [card] })))
    expect(await board.refuses({ shapes: cards.map(({ id }) => ({ id, type: 'markdown' })) })).toMatchObject({
      status: 413,
      detail: naming(LIMITS.batchLength),
    })
  })

  test('a page of long texts still fits in a chat, and a board past snapshotBytes has no snapshot', async () => {
    const batch = (stem: string) => ({
      shapes: many(300, (i) => box(stem + i, 200 * i, 0, { text: 'word '.repeat(LIMITS.textLength / 5) })),
    })
    const board = await newBoard(batch('a'))
    const { client } = await connect(HANDSHAKES[0], 'Ada', undefined, SHOWS_APPS)
    const result = await client.callTool({ name: 'view', arguments: { board: board.id } })
    expect(result.structuredContent.view.svg).toContain('data:image/png')
    expect(JSON.stringify(result).length).toBeLessThan(150_000)
    for (const stem of ['b', 'c']) await board.draw(batch(stem))
    expect(await refusal(board.send('takeSnapshot', { name: 'All' }))).toMatchObject({
      status: 413,
      detail: naming(megabytes(LIMITS.snapshotBytes)),
    })
  })

  test('a board has grants links, a cookie lasts sessionDays, and an address has anonymousCalls', async () => {
    const board = await ownersBoard()
    const add = () => board.request('POST', '/links', { role: 'viewer' }, owner)
    let link
    for (let n = 0; n < LIMITS.grants; n++) link = await json(add())
    expect(await refusal(add())).toMatchObject({ status: 413, detail: naming(LIMITS.grants) })
    const followed = await fetch(link.url, { redirect: 'manual' })
    expect(followed.headers.get('set-cookie')).toContain(`Max-Age=${LIMITS.sessionDays * 86_400}`)
    const statuses = []
    // The count starts afresh at each minute's turn.
    while (statuses.at(-1) !== 429 && statuses.length <= 2 * LIMITS.anonymousCalls)
      statuses.push(
        (await send('GET', '/s/none', undefined, { 'cf-connecting-ip': '2001:db8::ffff' })).status,
      )
    expect(statuses.slice(LIMITS.anonymousCalls - 1)).toEqual(expect.arrayContaining([401, 429]))
  })
})
