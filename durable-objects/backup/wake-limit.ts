/** The most boards that backups keep awake, and the milliseconds for which an idle one stays so. */
const AWAKE = { boards: 100, time: 10_000 }

/** Paces a backup by the boards that it wakes. Each holds memory until it hibernates, and one process may hold them all. */
export class WakeLimit {
  private readonly wokenAt: number[] = []

  /** Resolves once another board may be woken. */
  async wait(): Promise<void> {
    const oldest = this.wokenAt.length >= AWAKE.boards ? this.wokenAt.shift()! : -Infinity
    const wait = Math.max(0, oldest + AWAKE.time - Date.now())
    this.wokenAt.push(Date.now() + wait)
    if (wait > 0) await scheduler.wait(wait)
  }
}
