/**
 * resvg-wasm 2.6.2 traps on a clipped, translucent or filtered group that lies far outside the picture, as most do when
 * a picture is of a part of a page. Later versions of resvg, which have no wasm package, skip such a group. These
 * bytes turn the three branches to that trap into branches to the next node. `wasm-objdump -d` shows them in function 175.
 */
const PATCHES = [
  // `i32.const`, the start of the panic, becomes `br 6` and three `nop`.
  { at: 0x10f9bc, from: '418ca9db00', to: '0c06010101' },
  // For a group with a filter, `br_if 4` becomes `br_if 5`.
  { at: 0x10fbe7, from: '0d04', to: '0d05' },
  { at: 0x10fc45, from: '0d04', to: '0d05' },
]

export function patchResvg(wasm: Buffer): Buffer {
  for (const { at, from, to } of PATCHES) {
    if (wasm.toString('hex', at, at + from.length / 2) !== from)
      throw new Error('resvg has changed. See whether it still needs scripts/patch-resvg.ts.')
    wasm.write(to, at, 'hex')
  }
  return wasm
}
