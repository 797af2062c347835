import { type Editor, StateNode, type TLKeyboardEventInfo, type TLShapeId, type TLUiOverrides } from 'tldraw'
import { openThread, type ThreadPlace } from './open-thread.ts'
import { placeAt } from './places.ts'

/** tldraw keeps the id `comment` for its own feature, which is licensed apart and which we do not use. */
export const COMMENT_TOOL = 'start-thread'

export function startThread(editor: Editor, place: ThreadPlace): void {
  editor.setCurrentTool('select')
  openThread.set({ place })
}

/** A click starts a thread on what is under it, and Enter in the middle of the view. */
export class CommentTool extends StateNode {
  static override id = COMMENT_TOOL

  override onEnter(): void {
    this.editor.selectNone().setCursor({ type: 'cross', rotation: 0 })
  }

  override onExit(): void {
    this.editor.setHintingShapes([]).setCursor({ type: 'default', rotation: 0 })
  }

  override onPointerMove(): void {
    const { record } = placeAt(this.editor, this.editor.inputs.getCurrentPagePoint())
    this.editor.setHintingShapes(record ? [record as TLShapeId] : [])
  }

  override onPointerUp(): void {
    startThread(this.editor, placeAt(this.editor, this.editor.inputs.getCurrentPagePoint()))
  }

  override onKeyUp({ key }: TLKeyboardEventInfo): void {
    if (key === 'Enter')
      startThread(this.editor, placeAt(this.editor, this.editor.getViewportPageBounds().center))
  }

  override onCancel(): void {
    this.editor.setCurrentTool('select')
  }
}

/** Its key comments on the selected shape at once, so that no pointer is needed. */
export const COMMENT_TOOL_ITEM: TLUiOverrides = {
  tools: (editor, tools) => ({
    ...tools,
    [COMMENT_TOOL]: {
      id: COMMENT_TOOL,
      icon: 'comment',
      label: 'Comment',
      kbd: 'c',
      readonlyOk: true,
      onSelect(source) {
        const record = source === 'kbd' && editor.getOnlySelectedShapeId()
        if (record) startThread(editor, { record })
        else editor.setCurrentTool(COMMENT_TOOL)
      },
    },
  }),
}
