import type { Editor } from 'tldraw'

/**
 * Call just before tldraw loads the whole board again. It removes the shapes that the board has not confirmed, and puts them
 * back, which would end the typing in one: the next keys would then be taken as shortcuts.
 */
export function keepSelectionOverReload(editor: Editor): void {
  const stop = editor.sideEffects.registerBeforeChangeHandler('instance_page_state', (before, after) => ({
    ...after,
    selectedShapeIds: before.selectedShapeIds.filter((id) => editor.store.has(id)),
    editingShapeId:
      before.editingShapeId && editor.store.has(before.editingShapeId)
        ? before.editingShapeId
        : after.editingShapeId,
  }))
  queueMicrotask(stop)
}
