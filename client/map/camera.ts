import { clamp, type Editor, type VecModel } from 'tldraw'
import { remembered } from '../remembered.ts'

/** The least zoom at which a title can be read. */
const LEGIBLE = 0.36
/** Screen pixels, which leave room for a folder's name. */
const MARGIN = { x: 16, y: 36 }

export function fit(editor: Editor): void {
  const all = editor.getCurrentPageBounds()
  const inset = Math.min(96, editor.getViewportScreenBounds().w / 10)
  if (all) editor.zoomToBounds(all, { targetZoom: 1, inset })
}

/** Where the person was, or the whole map if it can be read at that size, or else its top left corner. */
export function showStart(editor: Editor): void {
  const camera = remembered<VecModel>('camera')
  if (camera) return void editor.setCamera(camera)
  fit(editor)
  const all = editor.getCurrentPageBounds()
  if (all && editor.getZoomLevel() < LEGIBLE)
    editor.setCamera({ x: MARGIN.x / LEGIBLE - all.x, y: MARGIN.y / LEGIBLE - all.y, z: LEGIBLE })
}

export function zoomBy(editor: Editor, by: number): void {
  const { zoomSteps } = editor.getCameraOptions()
  const z = clamp(editor.getZoomLevel() * by, zoomSteps[0]!, zoomSteps.at(-1)!)
  const { midX, midY } = editor.getViewportPageBounds()
  const { w, h } = editor.getViewportScreenBounds()
  editor.setCamera({ x: w / 2 / z - midX, y: h / 2 / z - midY, z })
}
