import { setTimeout as sleep } from 'node:timers/promises'
import { cookieFor, join } from './peer.ts'
import { timed } from './samples.ts'

interface Dragger {
  /** Drags while some work runs, and gives the milliseconds that each step took to reach the other person. */
  dragDuring(work: Promise<unknown>): Promise<number[]>
  close(): void
}

/** Two people on a board, one of whom drags its shape `a` with `pause` milliseconds between steps. */
export async function draggerOn(origin: string, board: string, pause: number): Promise<Dragger> {
  let onChange = (): void => {}
  const mover = await join(origin, board, await cookieFor(origin, 'Mover'))
  const watcher = await join(origin, board, await cookieFor(origin, 'Watcher'), {
    onChange: () => onChange(),
  })
  let x = 0
  const step = (): Promise<void> =>
    new Promise((resolve) => ((onChange = resolve), mover.move('shape:a', ++x)))
  return {
    async dragDuring(work) {
      const times: number[] = []
      const isDone = work.then(() => true)
      do times.push(await timed(step))
      while (!(await Promise.race([isDone, sleep(pause, false)])))
      return times
    },
    close() {
      for (const peer of [mover, watcher]) peer.close()
    },
  }
}
