import type { TLShapeId } from '@tldraw/tlschema'

/**
 * An agent's id for a shape is kept in the shape's record id, so it lasts through export and import.
 * tldraw puts record ids into CSS `url()`s, so any character that could end one is escaped.
 */

/** What tldraw's own random ids look like. */
const GENERATED = /^[\w-]{21}$/
const HANDLE = /^_\d+$/

const escape = (unit: string): string => `~${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
const unescape = (text: string): string =>
  text.replace(/~([\da-f]{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

export function recordIdOf(name: string): TLShapeId {
  const safe = name.replace(/[^\w.>-]/g, escape)
  return `shape:${GENERATED.test(safe) ? escape(safe) + safe.slice(1) : safe}` as TLShapeId
}

/** The id that someone chose for a shape, or undefined if tldraw made it up. */
export function chosenNameOf(id: TLShapeId): string | undefined {
  const name = unescape(id.slice('shape:'.length))
  const isPlain =
    name !== '' && name === name.trim() && name.length <= 140 && !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(name)
  return isPlain && !isHandle(name) && recordIdOf(name) === id ? name : undefined
}

/** The short name of a shape that has no chosen one, from its number in the board. */
export const handleOf = (n: number): string => `_${n}`
export const isHandle = (name: string): boolean => HANDLE.test(name)
