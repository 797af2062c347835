import { useState, type ReactNode } from 'react'
import { TldrawUiMenuGroup, TldrawUiMenuItem, type TLShapeId, useEditor } from 'tldraw'
import { COMMENT_TOOL, startThread } from './comment-tool.ts'
import type { ThreadPlace } from './open-thread.ts'
import { placeAt } from './places.ts'
import { useCanComment } from './use-threads.ts'

/** For the context menu: a thread on what was clicked, or from the keyboard on the selected shape. */
export function CommentMenuItem(): ReactNode {
  const editor = useEditor()
  // The pointer moves on to the item, so its place is taken when the menu opens.
  const [place] = useState((): ThreadPlace => {
    const clicked = placeAt(editor, editor.inputs.getCurrentPagePoint())
    const record = editor.getOnlySelectedShapeId()
    const isOnSelected =
      clicked.record &&
      (clicked.record === record || editor.hasAncestor(clicked.record as TLShapeId, record!))
    return record && !isOnSelected ? { record } : clicked
  })
  if (!useCanComment()) return null

  return (
    <TldrawUiMenuGroup id="comments">
      <TldrawUiMenuItem
        id={COMMENT_TOOL}
        label="Comment"
        kbd="c"
        readonlyOk
        onSelect={() => startThread(editor, place)}
      />
    </TldrawUiMenuGroup>
  )
}
