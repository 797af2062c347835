import { LIMITS } from '../../../../protocol/limits.ts'

/** Seconds' worth that may come at once. */
const BURST = 5
/** A frame counts once more for each so many characters. */
const FRAME = 8192

/** A token bucket for the frames of one connection. */
export class FrameRateLimit {
  private left = BURST * LIMITS.syncFrames
  private at = Date.now()

  /** Returns false if this frame passes the limit. */
  spend(length: number): boolean {
    const now = Date.now()
    const earned = ((now - this.at) * LIMITS.syncFrames) / 1000
    this.left = Math.min(BURST * LIMITS.syncFrames, this.left + earned) - 1 - length / FRAME
    this.at = now
    return this.left >= 0
  }
}
