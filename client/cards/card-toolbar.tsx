import { type ReactNode, useCallback } from 'react'
import { createPortal } from 'react-dom'
import { Box, ErrorBoundary, TldrawUiContextualToolbar, useEditor, useValue } from 'tldraw'
import { Action } from '../../cards/view/action.tsx'
import type { ViewProps, Views } from '../../cards/view/host.ts'
import { pathOf } from '../../protocol/client.ts'
import { useDownload } from '../board/use-download.ts'
import { useCopy } from '../ui/use-copy.ts'
import { showFullPage } from './full-page-card.ts'

const BELOW_MENU = 100

/** Above the selected card, at the same size whatever the zoom. */
export function CardToolbar({ Actions, ...props }: ViewProps & Pick<Views, 'Actions'>): ReactNode {
  const editor = useEditor()
  const download = useDownload('The card was not downloaded')
  const { shape, content, host } = props
  const { copy, isCopied } = useCopy(content.text)
  const isIdle = useValue('is idle', () => editor.isInAny('select.idle', 'select.pointing_shape'), [editor])
  const isEditable = useValue('is editable', () => editor.canEditShape(shape.id), [editor, shape.id])
  const above = useCallback(() => {
    const card = editor.getSelectionScreenBounds()
    const screen = editor.getViewportScreenBounds()
    if (!card?.collides(screen)) return undefined
    // A large card often starts off the screen.
    const left = Math.max(card.minX, screen.minX)
    return new Box(
      left,
      Math.max(card.minY, screen.minY + BELOW_MENU),
      Math.min(card.maxX, screen.maxX) - left,
      0,
    )
  }, [editor])

  if (!isIdle) return null
  return createPortal(
    <TldrawUiContextualToolbar className="card-toolbar" label="Card" getSelectionBounds={above}>
      {isEditable && <Action label="Edit" onClick={() => editor.setEditingShape(shape.id)} />}
      <ErrorBoundary fallback={() => null}>{Actions && <Actions {...props} />}</ErrorBoundary>
      {content.text && <Action label={isCopied ? 'Copied' : 'Copy'} onClick={copy} />}
      {shape.type !== 'tasks' && (
        <Action
          label="Download"
          onClick={() => download(pathOf('downloadCard', { board: host.board, id: shape.id }))}
        />
      )}
      <Action label="Full page" onClick={() => showFullPage(shape.id)} />
    </TldrawUiContextualToolbar>,
    editor.getContainer(),
  )
}
