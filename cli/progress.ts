import { setTimeout as sleep } from 'node:timers/promises'
import type { Client } from '../protocol/client.ts'
import type { JobKind } from '../protocol/operations/jobs.ts'

const WIDTH = 30
/** Milliseconds between two looks at a job. */
const PACE = 500

/** Replaces a terminal's last line. In a pipe or a log it shows nothing. */
function showLine(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`)
}

function barOf(label: string, done: number, total: number): string {
  const filled = Math.round((WIDTH * Math.min(done, total)) / total)
  return `${label} [${'#'.repeat(filled).padEnd(WIDTH, '.')}] ${done}/${total}`
}

export function showProgress(label: string, done: number, total: number): void {
  showLine(done < total ? barOf(label, done, total) : '')
}

/** Waits for the reply to a call that starts a job on the server, and meanwhile shows how far that has come. */
export async function withJobProgress<T>(call: Client, kind: JobKind, reply: Promise<T>): Promise<T> {
  let isWaiting = process.stderr.isTTY
  async function watch(): Promise<void> {
    await sleep(PACE, undefined, { ref: false })
    const listing = isWaiting ? await call('listJobs', {}).catch(() => undefined) : undefined
    if (!isWaiting) return
    const job = listing?.jobs.find((each) => each.kind === kind)
    if (job) showLine(job.total ? barOf(job.stage, job.done!, job.total) : `${job.stage} ${job.done ?? ''}`)
    void watch()
  }
  void watch()
  try {
    return await reply
  } finally {
    isWaiting = false
    showLine('')
  }
}
