import { readFileSync } from 'node:fs'
import { initWasm, Resvg } from '@resvg/resvg-wasm'
import { expect, test } from 'vitest'
import { patchResvg } from '../../scripts/patch-resvg.ts'
import { fromRoot } from '../../scripts/paths.ts'

await initWasm(patchResvg(readFileSync(fromRoot('node_modules/@resvg/resvg-wasm/index_bg.wasm'))))

const DEFS =
  '<clipPath id="c"><rect width="9" height="9"/></clipPath><filter id="f"><feGaussianBlur stdDeviation="1"/></filter>'
const pixelsOf = (body: string) =>
  new Resvg(`<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">${DEFS}${body}</svg>`).render()
    .pixels

test.each(['opacity=".5"', 'clip-path="url(#c)"', 'filter="url(#f)"'])(
  'a group with %s far outside the picture is skipped, and those round it are drawn',
  (attribute) => {
    const group = (x: number, y: number) =>
      `<g transform="translate(${x} ${y})" ${attribute}><rect width="12" height="9" fill="red"/><rect width="5" height="12"/></g>`
    const outside = group(900, 0) + group(0, 900) + group(-900, 0) + group(0, -900)
    const expected = pixelsOf(group(0, 0) + group(10, 10))
    expect(expected.some((value) => value > 0)).toBe(true)
    expect(pixelsOf(outside + group(0, 0) + outside + group(10, 10))).toEqual(expected)
  },
)
