import type { TLShape, TLShapePartial } from '@tldraw/tlschema'

/** An update to a shape of any type. TypeScript checks one only against a union of up to 25 types, and we have more. */
export const changeTo = (
  { id, type }: TLShape,
  fields: Partial<Omit<TLShape, 'id' | 'type' | 'props'>>,
): TLShapePartial => ({ id, type, ...fields }) as TLShapePartial
