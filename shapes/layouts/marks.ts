/** By record type or by `draw`'s name. These lie over a layout, and take no place in it. */
const MARKS = new Set(['arrow', 'draw', 'pen', 'highlight', 'line'])

export const takesPlace = ({ type }: { type: string }): boolean => !MARKS.has(type)
