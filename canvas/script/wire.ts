/** How values cross between a script and the editor: as JSON, with a tag on what JSON has no form for. */

export const TAG = '$drawroom'

export interface Tagged {
  [TAG]: 'Box' | 'Vec' | 'Mat' | 'Set' | 'Map' | 'editor' | 'function'
  value?: unknown
}

/** Each side has its own copy of tldraw's three classes. */
export interface Primitives {
  Box: new (x: number, y: number, w: number, h: number) => { x: number; y: number; w: number; h: number }
  Vec: new (x: number, y: number, z: number) => { x: number; y: number; z: number }
  Mat: new (
    a: number,
    b: number,
    c: number,
    d: number,
    e: number,
    f: number,
  ) => Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>
}

export interface Wire {
  encode(value: unknown): string
  decode(json: string): unknown
}

/** `other` encodes values that only this side knows, and `revive` decodes those from the other side. */
export function wireOf(
  { Box, Vec, Mat }: Primitives,
  other: (value: object) => unknown,
  revive: (tagged: Tagged) => unknown,
): Wire {
  const tag = (type: Tagged[typeof TAG], value: unknown): Tagged => ({ [TAG]: type, value })
  function replace(this: Record<string, unknown>, key: string): unknown {
    const value = this[key]
    if (value instanceof Box) return tag('Box', [value.x, value.y, value.w, value.h])
    if (value instanceof Vec) return tag('Vec', [value.x, value.y, value.z])
    if (value instanceof Mat) return tag('Mat', [value.a, value.b, value.c, value.d, value.e, value.f])
    if (value instanceof Set) return tag('Set', [...value])
    if (value instanceof Map) return tag('Map', [...value])
    const isPlain =
      typeof value === 'object'
        ? !value || Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value))
        : typeof value !== 'function'
    return isPlain ? value : other(value as object)
  }
  const classes = { Box, Vec, Mat } as unknown as Record<string, new (...args: number[]) => unknown>
  function restore(key: string, item: unknown): unknown {
    // The editor merges objects key by key, so this key would allow prototype pollution.
    if (key === '__proto__') throw new TypeError('"__proto__" cannot be a key')
    if (typeof item !== 'object' || item === null || !(TAG in item)) return item
    const { [TAG]: type, value } = item as Tagged
    if (type === 'Set') return new Set(value as unknown[])
    if (type === 'Map') return new Map(value as [unknown, unknown][])
    return Object.hasOwn(classes, type) ? new classes[type]!(...(value as number[])) : revive(item as Tagged)
  }
  return {
    encode: (value) => JSON.stringify({ value }, replace),
    // Most messages have no tag, and are read much faster without a reviver.
    decode: (json) =>
      (JSON.parse(json, /\$drawroom|__proto__|\\u/.test(json) ? restore : undefined) as { value: unknown })
        .value,
  }
}
