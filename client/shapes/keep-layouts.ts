import { type Editor, isEqual, react, type TLShape, type TLShapeId } from 'tldraw'
import { detailsOf } from '../../shapes/details.ts'
import { ownSizeOf } from '../../shapes/layouts/leaf.ts'
import { rootOf } from '../../shapes/layouts/members.ts'
import { LayoutUpkeep } from '../../shapes/layouts/upkeep.ts'

/** In milliseconds: how long the others must have left a frame alone. */
const QUIET = 400

function settingsOf(shape: TLShape): unknown {
  const { layout, columns, gap, span, grow, cell } = detailsOf(shape)
  return [layout, columns, gap, span, grow, cell, shape.type === 'geo' && ownSizeOf(shape, shape.props)]
}

/** What decides a layout, without what follows from it. So one tab's reflow never sets off another's. */
const changesLayout = (before: TLShape, after: TLShape): boolean =>
  before.parentId !== after.parentId ||
  before.index !== after.index ||
  !isEqual(settingsOf(before), settingsOf(after)) ||
  ('richText' in before.props && 'richText' in after.props && before.props.richText !== after.props.richText)

/** Reflows frames after each of this person's edits. Returns what ends that. */
export function keepLayouts(editor: Editor): () => void {
  const upkeep = new LayoutUpkeep(editor)
  const reflowed = new Set<TLShapeId>()
  const isAtRest = (): boolean => /\.(idle|editing_shape)$/.test(editor.getPath())
  const settle = (history: 'ignore' | 'record-preserveRedoStack'): void => {
    if (isAtRest() && upkeep.isDue)
      editor.run(() => upkeep.settle().forEach((id) => reflowed.add(id)), { history, ignoreShapeLock: true })
  }
  // Not within the edit itself, which may end inside something that history ignores. It is still one step of undo.
  const settleSoon = (): void => queueMicrotask(() => settle('record-preserveRedoStack'))

  // Two people's reflows of one frame merge shape by shape. Each of their tabs then works out the same result.
  let timer: number | undefined
  const contested = new Set<TLShapeId>()
  const noteRemote = ({ parentId }: TLShape, source: string, isTelling = true): void => {
    const root = source === 'remote' ? rootOf(editor, parentId)?.id : undefined
    if (!root || !reflowed.has(root) || !(isTelling || contested.has(root))) return
    contested.add(root)
    clearTimeout(timer)
    timer = editor.timers.setTimeout(() => {
      for (const id of contested) upkeep.touch(id)
      contested.clear()
      settle('ignore')
    }, QUIET)
  }

  const { sideEffects } = editor
  const stops = [
    upkeep.stop,
    sideEffects.registerOperationCompleteHandler(() => void (upkeep.isDue && settleSoon())),
    react('reflow after a drag', () => void (isAtRest() && settleSoon())),
    sideEffects.registerAfterCreateHandler('shape', noteRemote),
    sideEffects.registerAfterDeleteHandler('shape', noteRemote),
    sideEffects.registerAfterChangeHandler('shape', (before, after, source) => {
      for (const shape of [before, after]) noteRemote(shape, source, changesLayout(before, after))
    }),
  ]
  return () => stops.forEach((stop) => stop())
}
