import { type Box, CameraRecordType, type Editor, type TLPageId, Vec, type VecModel } from 'tldraw'
import { remembered, rememberOnLeaving } from '../remembered.ts'

/** Where a person is looking, and where they last looked on each page. */
interface View {
  page: TLPageId
  cameras: Record<TLPageId, VecModel>
}

/** An agent's first drawing starts at the origin, which would otherwise be under the menu. */
const EMPTY_CAMERA = { x: 64, y: 128, z: 1 }
/** Screen pixels that tldraw's panels take: the style panel, and the bars above and below, with room for a frame's title. */
const PANELS = { side: 164, bars: 80, margin: 24 }
/** Below this width tldraw folds the style panel into the toolbar. */
const NARROW = 640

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

/** Whether Back, a reload or a rejoin has brought the person here. */
export const isReturning = (): boolean => remembered('view') !== undefined

/**
 * Goes back to where the person was, or else to the first page that has anything on it. From then on, a page
 * that is opened for the first time fits its content.
 */
export function keepView(editor: Editor): () => void {
  const view = remembered<View>('view')
  const cameras = { ...view?.cameras }
  const hasShapes = (page: TLPageId): boolean => editor.getSortedChildIdsForParent(page).length > 0
  function arrive(): void {
    const camera = cameras[editor.getCurrentPageId()]
    const content = camera ? undefined : editor.getCurrentPageBounds()
    if (content) fitInView(editor, content)
    else editor.setCamera(camera ?? EMPTY_CAMERA)
  }
  function leave(page: TLPageId): void {
    const camera = editor.store.get(CameraRecordType.createId(page))
    // What is drawn on an empty page meanwhile has not been seen.
    if (camera && hasShapes(page)) cameras[page] = Vec.From(camera).toJson()
    else delete cameras[page]
  }

  const first = (view && editor.getPage(view.page)) ?? editor.getPages().find(({ id }) => hasShapes(id))
  if (first) editor.run(() => editor.setCurrentPage(first), { history: 'ignore' })
  arrive()
  const stops = [
    editor.sideEffects.registerAfterChangeHandler('instance', (before, after) => {
      if (before.currentPageId === after.currentPageId) return
      leave(before.currentPageId)
      // Moving the camera would stop the following.
      if (!after.followingUserId && hasShapes(after.currentPageId)) arrive()
    }),
    rememberOnLeaving('view', (): View => {
      const page = editor.getCurrentPageId()
      return { page, cameras: { ...cameras, [page]: Vec.From(editor.getCamera()).toJson() } }
    }),
  ]
  return () => stops.forEach((stop) => stop())
}
