/** The router's penalties. Each is the extra length, in pixels, that it would accept to avoid the thing. */
export const COST = {
  turn: 70,
  /** For a segment shorter than `JOG_LENGTH`, which looks like a kink. */
  jog: 160,
  /** Per pixel that a port is from where it would look best. */
  portOffset: 0.5,
  /** Multiplies `portOffset` on a shape that is not a rectangle. */
  portOffsetOnHull: 4,
  /** For meeting a diamond on a slope, and not at a corner. */
  offCorner: 260,
  /** Per unit that `mid` is from a half. */
  midOffCenter: 8,
  againstFlow: 25,
  /** For a straight or curved arrow among elbows. */
  diagonal: 1500,
  curve: 1700,
  roundLoop: 260,
  /** For bends of our own, which stock tldraw does not draw. */
  ownBends: 150,
  /** What each arrow that joins a trunk may cost more than it would alone. */
  trunk: 350,
  /** For a label over the corners of a loop, which leaves two stubs of it. */
  loopHidden: 600,

  crossing: 1100,
  /** For a line across an arrowhead, or across the gap before it, which reads as where that arrow leads. */
  overHead: 1500,
  closeToLine: 45,
  /** For running close beside an arrow from the same port, and not on it. */
  almostJoined: 300,
  /** For a leg that starts just past where another ends, so that the two read as one line. */
  headToTail: 240,
  onLine: 4000,
  closeToShape: 140,
  grazingShape: 1200,
  throughShape: 30_000,
  throughLabel: 4000,
  throughTitle: 3500,
  frameBorder: 40,
  alongFrameBorder: 350,
  throughForeignFrame: 450,
  outOfOwnFrame: 700,

  labelOnShape: 9000,
  labelOnLabel: 9000,
  labelOnLine: 3500,
  labelOnTitle: 3500,
  labelOnFrameBorder: 2000,
  labelOnCorner: 60,
  labelCrowded: 50,
  labelOffCenter: 30,
  labelWrapped: 120,
  wordSplit: 7000,
} as const

/** A route with this much obstacle cost is faulty: a person would want to tidy it. */
export const FAULT = 3000
