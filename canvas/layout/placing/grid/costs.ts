/** Penalties for an arrangement on the grid, in roughly the router's unit: pixels of arrow length. */
export const COST = {
  length: 0.45,
  turn: 70,
  sideExit: 20,
  sideways: 150,
  /** For one that leads left, or in a flow to the right, up. */
  sidewaysAgainst: 380,
  backwards: 520,
  /** When the caller chose the direction, and for arrows that may share a trunk. */
  strict: { sideways: 1050, backwards: 2660 },
  /** Multiplies the cost of an arrow that closes a cycle, so that the main line stays straight. */
  returning: 0.45,
  /** Per pair of neighbours in a fan that are not in the order given. */
  outOfOrder: 45,
  /** Per pair of shapes that have swapped order since the sketch. */
  rearranged: 400,
  /** The same, when it is to let new shapes or arrows in. */
  revised: 130,
  crossing: 600,
  /** For a chain that turns at a shape, which makes a staircase of it. */
  chainTurn: 160,
  /** For two arrows on one line: with the same source or target, unrelated, or one in and one out of a shape. */
  sharedStart: 18,
  sharedLine: 170,
  oppositeOnSide: 45,
  narrowPass: 110,
  roundWiderShape: 1100,
  foreignFrame: 220,
  noRoute: 1600,
  overlap: 900,
  /** Per cell that a frame covers. */
  frameArea: 14,
  /** Per pixel of height that a screen needs to show the whole layout. */
  zoom: 1.3,
  /** Per pixel of the layout's width plus height. */
  extent: 1 / 8,
}

/** A tolerance for floating-point error when two sums of costs are compared. */
export const ROUNDING = 1e-6
