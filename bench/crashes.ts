import { setTimeout as sleep } from 'node:timers/promises'
import { startServer } from '../cli/server/launch.ts'
import { type Client, createClient } from '../protocol/client.ts'
import { cookieFor } from './peer.ts'
import { withFolder } from './server.ts'
import { box, joinAsWriter } from './writer.ts'
import { descendants, isWorkerd } from './descendants.ts'

/** Kills the server under load, again and again on one data folder, and looks for anything that it had acknowledged and lacks. */

const KILLS = Number(process.argv[2] ?? 100)
const BATCH = 5

interface Acknowledged {
  board: string
  batches: string[]
  messages: string[]
  answers: Map<string, string>
  /** The `x` of a dragged shape's last step. */
  draggedTo: number
}

function killWorkerds(): void {
  const running = descendants().filter(isWorkerd)
  if (running.length === 0) throw new Error('There is no server to kill')
  for (const { pid } of running) process.kill(pid, 'SIGKILL')
}

async function loadUntilKilled(origin: string, milliseconds: number): Promise<Acknowledged> {
  const headers = await cookieFor(origin, 'Pat')
  const [person, agent] = [createClient(origin, headers), createClient(origin, { 'x-agent-name': 'Ada' })]
  const { id: board } = await person('createBoard', {})
  const done: Acknowledged = { board, batches: [], messages: [], answers: new Map(), draggedTo: 0 }
  const schema: unknown = await (await fetch(`${origin}/api/schema`)).json()
  const idsOf = (batch: string): string[] => Array.from({ length: BATCH }, (_, i) => `${batch}-${i}`)
  const tabs = await Promise.all([0, 1, 2].map(() => joinAsWriter({ origin, board, headers, schema }, '')))
  let step = 0
  const dragger = await joinAsWriter({ origin, board, headers, schema }, 'shape:drag-0', (text) => {
    if (step === 0 || !text.includes('"push_result"')) return
    done.draggedTo = step
    dragger.drag(++step)
  })
  await dragger.put(idsOf('drag').map((id) => box(`shape:${id}`, 'page:page', 0)))
  dragger.drag(++step)
  const jobs: ((n: number) => Promise<unknown>)[] = [
    ...tabs.map((tab, i) => async (n: number) => {
      await tab.put(idsOf(`t${i}n${n}`).map((id) => box(`shape:${id}`, 'page:page', n)))
      done.batches.push(`t${i}n${n}`)
    }),
    async (n) => {
      await agent('draw', {
        board,
        shapes: idsOf(`a${n}`).map((id, i) => ({ id, x: 300 * i, y: -200 * (n + 1) })),
      })
      done.batches.push(`a${n}`)
    },
    async (n) =>
      done.messages.push((await person('sendMessage', { board, to: 'people', text: `Note ${n}` })).id),
    async (n) => {
      const { id } = await agent('createAsk', { board, question: `Question ${n}`, wait: 0 })
      await person('answerAsk', { board, id, answer: `Answer ${n}` })
      done.answers.set(id, `Answer ${n}`)
    },
  ]
  let isKilled = false
  for (const job of jobs)
    void (async () => {
      for (let n = 0; n < 150; n++) await job(n)
    })().catch((error: unknown) => isKilled || Promise.reject(error))
  await sleep(milliseconds)
  isKilled = true
  killWorkerds()
  // For the answers that were on their way.
  await sleep(100)
  return done
}

async function faultsIn(
  call: Client,
  { board, batches, messages, answers, draggedTo }: Acknowledged,
): Promise<string[]> {
  const stored = Map.groupBy((await call('shapes', { board })).shapes, ({ id }) => id.split('-')[0]!)
  const faults = [
    ...batches.filter((batch) => !stored.has(batch)).map((batch) => `lost batch ${batch}`),
    ...[...stored].filter(([, shapes]) => shapes.length !== BATCH).map(([batch]) => `half of batch ${batch}`),
  ]
  if (!stored.get('drag')?.some(({ x }) => x >= draggedTo)) faults.push(`lost step ${draggedTo} of a drag`)
  const lacking = new Set(messages)
  for (let cursor: string | undefined, isFirst = true; isFirst || cursor; isFirst = false) {
    const page = await call('listMessages', { board, limit: 200, cursor })
    for (const { id } of page.messages) lacking.delete(id)
    cursor = page.cursor
  }
  for (const [id, answer] of answers)
    if ((await call('getAsk', { board, id, wait: 0 })).answer !== answer) faults.push(`lost answer ${id}`)
  return [...faults, ...[...lacking].map((id) => `lost message ${id}`)]
}

await withFolder(async (data) => {
  const totals = { kills: 0, batches: 0, steps: 0, messages: 0, answers: 0, faults: 0 }
  for (let last: Acknowledged | undefined; ; totals.kills++) {
    const server = await startServer({ port: 0, data })
    const faults = last
      ? await faultsIn(createClient(server.url, await cookieFor(server.url, 'Pat')), last)
      : []
    for (const fault of faults) console.log(`After kill ${totals.kills}: ${fault}`)
    totals.faults += faults.length
    last =
      totals.kills < KILLS ? await loadUntilKilled(server.url, 300 + ((totals.kills * 137) % 700)) : undefined
    await server.stop()
    if (!last) break
    totals.batches += last.batches.length
    totals.steps += last.draggedTo
    totals.messages += last.messages.length
    totals.answers += last.answers.size
  }
  console.table([totals])
  process.exitCode = totals.faults > 0 ? 1 : 0
})
