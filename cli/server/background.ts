import { spawn } from 'node:child_process'
import { setDefaultResultOrder } from 'node:dns'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Failure } from '../failure.ts'
import { withLock } from '../lock.ts'
import { fromPackage } from '../package-files.ts'
import { makeDataFolder, type Project } from '../project.ts'
import { isClaimed, recordOf, type Ready } from './claim.ts'
import { isServing } from './health.ts'
import { START_PATIENCE } from './launch.ts'
import { tryPort, usualPortOf } from './ports.ts'
import { refuseShortSecret } from './short-secret.ts'

export type Running = Ready & { pid: number }

const STOP_PATIENCE = 30_000

/** The server of a data folder, if it has one. One that is starting or stopping is waited for. */
export async function findServer(data: string): Promise<Running | undefined> {
  // The server holds its port only on IPv4. On IPv6, `localhost` could lead to another program.
  setDefaultResultOrder('ipv4first')
  for (const deadline = Date.now() + START_PATIENCE; isClaimed(data); await sleep(50)) {
    const record = recordOf(data)
    if (record?.ready && (await isServing(record.ready.url, record.ready.instance)))
      return { pid: record.pid, ...record.ready }
    if (Date.now() > deadline)
      throw new Failure('unreachable', `The server of ${data} does not answer. \`drawroom stop\` ends it.`)
  }
  return undefined
}

/** The project's server, which is started if need be and outlives this command. */
export async function ensureServer(project: Project, port?: number): Promise<Running> {
  const running = await findServer(project.data)
  if (running) return running
  refuseShortSecret(project.root)
  makeDataFolder(project.data)
  // Of several commands that come at once, one starts it and the rest then find it.
  return withLock(
    join(project.data, 'start.lock'),
    async () => (await findServer(project.data)) ?? start(project, port),
  )
}

async function start(project: Project, port?: number): Promise<Running> {
  const log = join(project.data, 'server.log')
  const free = port ?? (await tryPort(usualPortOf(project.root)).catch(() => 0))
  const running = await spawnServer(project, free, log)
  if (running) return running
  throw new Failure(
    'unreachable',
    `The server did not start. ${log} says:\n${readFileSync(log, 'utf8').trim()}`,
  )
}

async function spawnServer({ root, data }: Project, port: number, log: string): Promise<Running | undefined> {
  const output = openSync(log, 'w')
  const args = ['serve', '--no-open', '--port', String(port), '--project', root, '--data', data]
  const child = spawn(process.execPath, [fromPackage('dist/cli/bin.js'), ...args], {
    cwd: root,
    detached: true,
    stdio: ['ignore', output, output],
  })
  closeSync(output)
  child.unref()
  for (;;) {
    const hasEnded = child.exitCode !== null || child.signalCode !== null
    const running = await findServer(data)
    if (running || hasEnded) return running
    await sleep(50)
  }
}

/** Whether there was one to stop. It need not answer: the claim shows that the recorded process lives. */
export async function stopServer(data: string): Promise<boolean> {
  if (!isClaimed(data)) return false
  // A server records itself just after its claim.
  await sleep(200)
  const pid = recordOf(data)?.pid
  const isRunning = (): boolean => isClaimed(data) && (recordOf(data)?.pid ?? pid) === pid
  if (!pid && isRunning())
    throw new Failure('failed', `The server of ${data} has left no record. Try again in a moment.`)
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    if (pid && isRunning()) process.kill(pid, signal)
    for (const deadline = Date.now() + STOP_PATIENCE; isRunning() && Date.now() < deadline;) await sleep(50)
  }
  return true
}
