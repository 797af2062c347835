import type { Rect } from '../../shapes/geometry.ts'

/** A positioned rectangle, as `draw` takes it. */
export const box = (id: string, x: number, y: number, more: object = {}) => ({
  id,
  x,
  y,
  w: 100,
  h: 60,
  ...more,
})

export const placeOf = ({ x, y, w, h }: Rect) => [x, y, w, h]
