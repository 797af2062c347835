import { createBindingId, type TLArrowBinding, type TLShapeId } from '@tldraw/tlschema'

/** The record that binds one end of an arrow to a shape. Its id follows from the arrow's. */
export const arrowBinding = (
  fromId: TLShapeId,
  toId: TLShapeId,
  props: TLArrowBinding['props'],
): TLArrowBinding => ({
  id: createBindingId(`${fromId.slice('shape:'.length)}.${props.terminal}`),
  typeName: 'binding',
  type: 'arrow',
  fromId,
  toId,
  props,
  meta: {},
})
