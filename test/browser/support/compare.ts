import { decode } from 'fast-png'
import type { Rect } from '../../../shapes/geometry.ts'

/** Two rasterisers put an edge up to a pixel apart, and smooth it differently. */
const [REACH, TOLERANCE] = [1, 56]

type Image = ReturnType<typeof decode>

/** The pixels of `one` in an area whose colour is not among those around the same place in `other`. */
function strayPixels(one: Image, other: Image, { x, y, w, h }: Rect) {
  const isStray = (column: number, row: number, channel: number) => {
    const value = one.data[(row * one.width + column) * one.channels + channel]
    let [least, most] = [255, 0]
    for (let j = row - REACH; j <= row + REACH; j++)
      for (let i = column - REACH; i <= column + REACH; i++) {
        const near = other.data[(j * other.width + i) * other.channels + channel]
        if (Math.abs(near - value) <= TOLERANCE) return false
        least = Math.min(least, near)
        most = Math.max(most, near)
      }
    return value < least || value > most
  }
  let count = 0
  for (let row = Math.floor(y); row < y + h; row++)
    for (let column = Math.floor(x); column < x + w; column++)
      if (isStray(column, row, 0) || isStray(column, row, 1) || isStray(column, row, 2)) count++
  return count
}

/** Gives a function that counts the pixels in an area that one PNG has and the other has not. */
export function differenceOf(one: Uint8Array, other: Uint8Array) {
  const [a, b] = [decode(one), decode(other)]
  return (area: Rect) => strayPixels(a, b, area) + strayPixels(b, a, area)
}
