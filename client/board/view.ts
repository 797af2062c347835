import type { Box, Editor, TLCamera, TLPageId } from 'tldraw'

export interface View {
  page: TLPageId
  camera: TLCamera
}

/** An agent's first drawing starts at the origin, which would otherwise be under the menu. */
const EMPTY_CAMERA = { x: 64, y: 128, z: 1 }
/** Screen pixels that tldraw's panels take: the style panel, and the bars above and below, with room for a frame's title. */
const PANELS = { side: 164, bars: 80, margin: 24 }
/** Below this width tldraw folds the style panel into the toolbar. */
const NARROW = 640

export const viewOf = (editor: Editor): View => ({
  page: editor.getCurrentPageId(),
  camera: editor.getCamera(),
})

/** Shows an area whole and clear of the panels, at no more than life size. */
export function fitInView(editor: Editor, area: Box, duration = 0): void {
  const screen = editor.getViewportScreenBounds()
  const width = screen.w - (screen.w > NARROW ? PANELS.side : 0)
  const fit = Math.min((width - 2 * PANELS.margin) / area.w, (screen.h - 2 * PANELS.bars) / area.h, 1)
  const z = Math.max(fit, editor.getCameraOptions().zoomSteps[0]!)
  editor.setCamera(
    { x: width / 2 / z - area.midX, y: screen.h / 2 / z - area.midY, z },
    { animation: { duration } },
  )
}

/** Goes back to a view, or else shows all of the first page that has anything on it. */
export function openView(editor: Editor, view: View | undefined): void {
  const isKept = view && editor.getPage(view.page)
  const page = isKept || editor.getPages().find(({ id }) => editor.getSortedChildIdsForParent(id).length > 0)
  if (page) editor.run(() => editor.setCurrentPage(page), { history: 'ignore' })
  const content = editor.getCurrentPageBounds()
  if (isKept) editor.setCamera(view.camera)
  else if (content) fitInView(editor, content)
  else editor.setCamera(EMPTY_CAMERA)
}
