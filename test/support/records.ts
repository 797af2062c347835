import { b64Vecs, createBindingId, createShapeId, defaultShapeUtils, type TLRecord, toRichText } from 'tldraw'
import { schema } from '../../canvas/schema.ts'

/** Records as a person's tab makes them. */

export const PAGE = 'page:page'

type Fields = { props?: object; text?: string; [field: string]: unknown }

export function shapeRecord(type: string, { props, text, ...fields }: Fields = {}) {
  const Util = defaultShapeUtils.find((util) => util.type === type)!
  return schema.types.shape.create({
    id: createShapeId(),
    type,
    parentId: PAGE,
    index: 'a1',
    props: {
      ...new Util(undefined as never).getDefaultProps(),
      ...(text && { richText: toRichText(text) }),
      ...props,
    },
    ...fields,
  } as never)
}

export const bindingRecord = (fromId: string, toId: string, terminal: 'start' | 'end') =>
  ({
    id: createBindingId(),
    typeName: 'binding',
    type: 'arrow',
    fromId,
    toId,
    props: { terminal, normalizedAnchor: { x: 0.5, y: 0.5 }, isPrecise: false, isExact: false, snap: 'none' },
    meta: {},
  }) as TLRecord

export const pageRecord = (name: string, index = 'a5') => schema.types.page.create({ name, index } as never)

export const STROKE = {
  segments: [
    {
      type: 'free',
      path: b64Vecs.encodePoints([0, 1, 2, 3, 4].map((i) => ({ x: 25 * i, y: 5 * i * i, z: 0.5 }))),
    },
  ],
  isComplete: true,
}
