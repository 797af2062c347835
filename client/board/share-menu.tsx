import type { ReactNode } from 'react'
import {
  TldrawUiButton,
  TldrawUiButtonLabel,
  TldrawUiPopover,
  TldrawUiPopoverContent,
  TldrawUiPopoverTrigger,
  useDialogs,
} from 'tldraw'
import { Links } from '../access/links.tsx'
import { useCanGrant, useServer } from '../access/server-context.ts'
import { SavedLink } from '../sync/saved-link.tsx'
import { Icon } from '../ui/icon.tsx'
import { useCopy } from '../ui/use-copy.ts'
import { useBoard } from './board-context.ts'
import { ExportDialog } from './export-dialog.tsx'
import { PngDialog } from './png-dialog.tsx'
import { useDownload } from './use-download.ts'
import { useExports } from './use-exports.ts'

/** tldraw's popover takes no label of its own. */
const nameDialog = (content: HTMLElement | null): void =>
  content?.closest('[role=dialog]')?.setAttribute('aria-label', 'Share')

export function ShareMenu(): ReactNode {
  const { id: board, url } = useBoard().board
  const { copy, isCopied } = useCopy(url)
  const canGrant = useCanGrant()
  // A hosted board's address lets nobody in by itself.
  const what = useServer().mode === 'hosted' ? 'Copy address, for those with access' : 'Copy link'
  const download = useDownload()
  const exports = useExports()
  const { addDialog } = useDialogs()
  return (
    <TldrawUiPopover id="share">
      <TldrawUiPopoverTrigger>
        <button className="button primary" aria-label="Share">
          <Icon name="share-1" />
          <span className="board-share-label">Share</span>
        </button>
      </TldrawUiPopoverTrigger>
      <TldrawUiPopoverContent side="bottom" align="end" sideOffset={6}>
        <div className="board-share-menu" ref={nameDialog}>
          {canGrant && <Links board={board} />}
          <div className="tlui-menu__group">
            <TldrawUiButton type="menu" onClick={copy}>
              <Icon name={isCopied ? 'check' : 'link'} />
              <TldrawUiButtonLabel>{isCopied ? 'Link copied' : what}</TldrawUiButtonLabel>
            </TldrawUiButton>
          </div>
          <div className="tlui-menu__group">
            {exports.map(([label, href]) => (
              <SavedLink key={label} className="tlui-button tlui-button__menu" href={href} follow={download}>
                <Icon name="download" />
                <TldrawUiButtonLabel>{label}</TldrawUiButtonLabel>
              </SavedLink>
            ))}
            <TldrawUiButton type="menu" onClick={() => addDialog({ component: PngDialog })}>
              <Icon name="download" />
              <TldrawUiButtonLabel>PNG with options…</TldrawUiButtonLabel>
            </TldrawUiButton>
            <TldrawUiButton type="menu" onClick={() => addDialog({ component: ExportDialog })}>
              <Icon name="download" />
              <TldrawUiButtonLabel>Board as HTML…</TldrawUiButtonLabel>
            </TldrawUiButton>
          </div>
        </div>
      </TldrawUiPopoverContent>
    </TldrawUiPopover>
  )
}
