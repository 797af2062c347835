/**
 * Gathers work into ticks. What one tick writes is one commit to disk and one frame to each tab, and those are most of
 * a push's cost. Work that comes to a quiet board is done at once.
 */
export class Ticks {
  private waiting: (() => void)[] = []
  private timer: ReturnType<typeof setTimeout> | undefined
  private next = 0

  /** `gap` gives the least milliseconds between two ticks. */
  constructor(private readonly gap: () => number) {}

  add(work: () => void): void {
    if (this.waiting.push(work) > 1) return
    const wait = this.next - Date.now()
    if (wait > 0) this.timer = setTimeout(() => this.run(), wait)
    else this.run()
  }

  run(): void {
    clearTimeout(this.timer)
    for (const work of this.waiting.splice(0)) work()
    this.next = Date.now() + this.gap()
  }
}
