import { LIMITS } from '../../../../protocol/limits.ts'

/** Seconds' worth that may come at once. */
const BURST = 5
/** A frame counts once more for each so many characters. */
const FRAME = 8192

/** How much more one connection may send just now. */
export class Allowance {
  private left = BURST * LIMITS.syncFrames
  private at = Date.now()

  /** False if the frame is too much. */
  spend(length: number): boolean {
    const now = Date.now()
    const earned = ((now - this.at) * LIMITS.syncFrames) / 1000
    this.left = Math.min(BURST * LIMITS.syncFrames, this.left + earned) - 1 - length / FRAME
    this.at = now
    return this.left >= 0
  }
}
