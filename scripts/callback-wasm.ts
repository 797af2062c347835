/**
 * A wasm module that only exports again the functions that it imports, as `0`, `1` and so on. A wasm table
 * takes no plain JavaScript function, and workerd cannot compile such a wrapper when it is needed.
 * Each signature lists its parameters, `i` for i32 and `f` for f32; none has a result.
 */
export function callbackWasm(signatures: string[]): Uint8Array {
  const list = (items: number[][]): number[] => [items.length, ...items.flat()]
  const section = (id: number, items: number[][]): number[] => [id, list(items).length, ...list(items)]
  const nameOf = (i: number): number[] => [1, String(i).charCodeAt(0)]
  const [FUNCTION_TYPE, I32, F32, FUNCTION] = [0x60, 0x7f, 0x7d, 0]
  return Uint8Array.from([
    ...Buffer.from('\0asm\x01\0\0\0'),
    ...section(
      1,
      signatures.map((signature) => [
        FUNCTION_TYPE,
        ...list(Array.from(signature, (type) => [type === 'i' ? I32 : F32])),
        0,
      ]),
    ),
    ...section(
      2,
      signatures.map((_, i) => [2, ...Buffer.from('js'), ...nameOf(i), FUNCTION, i]),
    ),
    ...section(
      7,
      signatures.map((_, i) => [...nameOf(i), FUNCTION, i]),
    ),
  ])
}
