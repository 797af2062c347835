import { type TLShapeId, useEditor, useValue } from 'tldraw'

/** The shapes that have a field of `meta`. tldraw keeps the index, so an edit costs no pass over the board. */
export function useShapesWith(field: 'link' | 'conflict'): TLShapeId[] {
  const editor = useEditor()
  return useValue(
    `shapes with ${field}`,
    () =>
      [...editor.store.query.index('shape', `meta\\${field}`).get()].flatMap(([value, ids]) =>
        value ? [...ids] : [],
      ),
    [editor, field],
  )
}
