/** What the router weighs, in pixels of extra length that it would accept to avoid each thing. */
export const COST = {
  turn: 70,
  /** A leg too short to read as one. */
  jog: 160,
  /** Per pixel that a port is from where it would look best. */
  portOffset: 0.5,
  againstFlow: 25,
  /** For a straight or curved arrow among elbows. */
  diagonal: 1500,
  curve: 1700,
  roundLoop: 260,
  /** For a label over the corners of a loop, which leaves two stubs of it. */
  loopHidden: 600,

  crossing: 320,
  closeToLine: 45,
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
  throughForeignFrame: 900,
  outOfOwnFrame: 700,

  labelOnShape: 9000,
  labelOnLabel: 9000,
  labelOnLine: 3500,
  labelOnTitle: 3500,
  labelOnFrameBorder: 400,
  labelOnCorner: 60,
  labelCrowded: 50,
  labelOffCenter: 30,
  labelWrapped: 120,
  wordSplit: 7000,
} as const

/** A route that costs this much over its length has something that a person would have to tidy. */
export const FAULT = 3000
