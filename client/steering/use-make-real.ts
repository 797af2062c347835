import { Box, type Editor, type TLShapeId, useEditor, useToasts } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { fitInView } from '../board/view.ts'
import { waitForShapes } from '../content/importer.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction } from '../panel/use-board-query.ts'

/** Brings the sketch and the new card into view, since the card is often placed off screen. */
function showTogether(editor: Editor, ids: TLShapeId[]): void {
  if (editor.isDisposed) return
  const here = ids.filter((id) => editor.getCurrentPageShapeIds().has(id))
  const area = Box.Common(here.map((id) => editor.getShapePageBounds(id)!))
  if (here.length > 0 && !editor.getViewportPageBounds().contains(area))
    fitInView(editor, area, editor.options.animationMediumMs)
}

/** Has an agent make a page of the selected shapes. With no `to`, the board chooses the agent. */
export function useMakeReal(): (more?: { to?: string; text?: string }) => Promise<boolean> {
  const editor = useEditor()
  const shapes = useSelection().slice(0, LIMITS.linkedShapes / 2)
  const { addToast } = useToasts()
  const { mutateAsync } = useBoardAction('makeReal', 'No agent was asked')
  return async (more) => {
    const before = editor.store.query.ids('shape').get()
    const made = await mutateAsync({ shapes, ...more }).catch(() => undefined)
    if (!made) return false
    addToast(
      made.to
        ? { id: made.card, title: `${made.to} has been asked to make it real` }
        : {
            id: made.card,
            title: 'It waits for an agent',
            description: 'Connect one under Agents, or add a fairy.',
          },
    )
    void waitForShapes(editor, [made.card], before).then((card) => showTogether(editor, [...shapes, ...card]))
    return true
  }
}
