import { type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import { type Editor, useValue } from 'tldraw'
import type { Kind } from '../../cards/kind.ts'
import { fittedHeight } from '../../cards/look.ts'
import { appearanceOf, type CardShape, type Content } from '../../cards/record.ts'
import type { Host } from '../../cards/view/host.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { openThread } from '../comments/open-thread.ts'
import { useCanComment } from '../comments/use-threads.ts'
import { importDrawingFile } from '../content/drawing-files.ts'
import { useImporter } from '../content/use-importer.ts'
import { useCanDirect, useCanEdit } from '../panel/use-board-query.ts'
import { PendingWrite } from '../ui/pending-write.ts'

import { failureToast } from '../ui/toasts.ts'
import { sessionOf } from './editing/text-session.ts'
import { readingOf, setProps, summarise } from './set-props.ts'
import { upload } from './uploads.ts'

interface Card extends Pick<Host, 'isActive' | 'isOnScreen' | 'state'> {
  shape: CardShape
  kind: Kind
  content: Content
  isFullPage: boolean
  /** The whole text is still loading, so an edit would apply to an older one. */
  isLoading: boolean
}

const GAP = 40
const attempts = new PendingWrite()

/** How tall a card can grow without covering anything or leaving its frame. Automatic growth never pushes shapes. */
function roomBelow(editor: Editor, card: CardShape): number {
  const own = editor.getShapePageBounds(card)!
  const edges = editor.getCurrentPageShapes().flatMap((shape) => {
    const { minX, minY, maxX, maxY } = editor.getShapePageBounds(shape)!
    if (shape.type === 'frame' && editor.hasAncestor(card, shape.id)) return maxY
    return shape.type !== 'arrow' && minY >= own.maxY && minX < own.maxX && maxX > own.minX ? minY : []
  })
  return Math.max(card.props.h, Math.min(...edges) - GAP - own.minY)
}

/** `isMeasured` says that this person has edited the card, and that its height follows its blocks. */
export function useHost({ shape, kind, content, isFullPage, isLoading, ...given }: Card): {
  host: Host
  isMeasured: RefObject<boolean>
} {
  const importer = useImporter()
  const { editor, board, saves, toasts } = importer
  const { id, props } = shape
  const isLocked = useValue('is locked', () => editor.isShapeOrAncestorLocked(id), [editor, id])
  const canEdit = useCanEdit()
  const isMeasured = useRef(false)
  const { outbox } = useBoard()
  const canDirect = useCanDirect()
  const canComment = useCanComment()
  const isEdited = useRef(false)
  const noteReading = (): void =>
    void readingOf(kind, content, props.h).then(({ h }) => (isMeasured.current = h === undefined))
  const onContent = useEffectEvent(() => isEdited.current && noteReading())
  useEffect(() => void onContent(), [content])

  const callBoard: Host['call'] = async (name, input) => {
    await saves.saved()
    return call(name, { ...input, board })
  }

  const appearance = appearanceOf(props)
  const mayCapture =
    canEdit && !isFullPage && !isLoading && given.state !== undefined && given.state.captured !== appearance
  const host: Host = {
    ...given,
    board,
    canEdit,
    canDirect,
    call: callBoard,
    attempt: (failure, work, input) =>
      attempts.run([id, failure, input], work).then(
        () => true,
        (error: unknown) => (toasts.addToast({ ...failureToast(failure, error), id: failure }), false),
      ),
    importFile: (file, as, diagram) =>
      importDrawingFile(importer, file, { kind: as, diagram: diagram || undefined }),
    change({ text, options }) {
      if (isLoading) return
      if (isLocked)
        return void toasts.addToast({ id: 'locked', severity: 'info', title: 'This card is locked' })
      if (text !== undefined && content.options.follows)
        return void toasts.addToast({
          id: 'follows',
          severity: 'info',
          title: 'This card follows a file, and is read-only',
        })
      if (editor.getEditingShapeId() !== id) editor.markHistoryStoppingPoint('change card')
      isEdited.current = true
      noteReading()
      if (text !== undefined) sessionOf(editor, outbox, shape, 'text', content.text).replace(text)
      if (!options) return
      setProps(editor, id, { options })
      void summarise(editor, id, content.text)
    },
    startThread: canComment
      ? (line, near) => void openThread.set({ place: { record: id, ...line }, near })
      : undefined,
    openThread: (thread, near) => void openThread.set({ id: thread, near }),
    fitTo(height) {
      const h = Math.min(fittedHeight(height, true), isEdited.current ? Infinity : roomBelow(editor, shape))
      if (!props.fit || !canEdit || isFullPage || Math.abs(h - props.h) < 2) return
      // Kept out of history: the height is derived from the text, and as a step after an undo it would clear
      // the redo stack.
      editor.run(() => setProps(editor, id, { h }), { history: 'ignore' })
    },
    // A screenshot is optional, so failures are ignored.
    capture: mayCapture
      ? (picture) =>
          upload(board, picture)
            .then((image) => callBoard('captureCard', { id, image, of: appearance }))
            .then(
              () => {},
              () => {},
            )
      : undefined,
  }
  return { host, isMeasured }
}
