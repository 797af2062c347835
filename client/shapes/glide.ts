import { type Editor, isEqual } from 'tldraw'
import { detailsOf } from '../../shapes/details.ts'
import { isArranging } from '../../shapes/layouts/members.ts'

/** In milliseconds. It outlasts the transition in shapes.css. */
const GLIDE = 500

/** Lets shapes glide when a layout elsewhere moves them. Another person's drag is shown as it comes. */
export function glideOnRelayout(editor: Editor): () => void {
  const { classList } = editor.getContainer()
  let timer: number | undefined
  return editor.sideEffects.registerAfterChangeHandler('shape', (before, after, source) => {
    if (source !== 'remote' || (before.x === after.x && before.y === after.y) || !editor.isIn('select.idle'))
      return
    const isByLayout =
      !isEqual(detailsOf(before).laidOut, detailsOf(after).laidOut) ||
      (isArranging(editor, after.parentId) &&
        !editor.getCollaborators().some(({ selectedShapeIds }) => selectedShapeIds.includes(after.id)))
    if (!isByLayout) return
    classList.add('is-gliding')
    clearTimeout(timer)
    timer = editor.timers.setTimeout(() => classList.remove('is-gliding'), GLIDE)
  })
}
