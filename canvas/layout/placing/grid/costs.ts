/** In about the router's units, which are pixels of an arrow's length. */
export const COST = {
  length: 0.45,
  turn: 70,
  sideExit: 20,
  sideways: 150,
  backwards: 380,
  /** How many times more those two cost when the caller chose the direction. */
  strictness: 7,
  /** An arrow that closes a cycle gives way, so that the main line stays straight. */
  returning: 0.45,
  outOfOrder: 45,
  rearranged: 400,
  crossing: 420,
  sharedStart: 18,
  sharedLine: 170,
  oppositeOnSide: 45,
  narrowPass: 110,
  roundWiderShape: 1100,
  foreignFrame: 220,
  noRoute: 1600,
  overlap: 900,
  frameArea: 14,
  zoom: 1.3,
}

/** More than two sums of the same costs can differ by. */
export const ROUNDING = 1e-6
