import type { ReactNode } from 'react'
import {
  DefaultMainMenu,
  DefaultMainMenuContent,
  TldrawUiMenuGroup,
  TldrawUiMenuItem,
  useEditor,
} from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import { chooseFiles } from '../content/choose-files.ts'
import { useBoard } from './board-context.ts'

export function MainMenu(): ReactNode {
  const editor = useEditor()
  const { board, receipts } = useBoard()

  async function exportMermaid(): Promise<void> {
    const href = pathOf('export', { board: board.id, format: 'mermaid', page: editor.getCurrentPageId() })
    await receipts.saved()
    Object.assign(document.createElement('a'), { href, download: '' }).click()
  }

  return (
    <DefaultMainMenu>
      <TldrawUiMenuGroup id="files">
        <TldrawUiMenuItem id="import-file" label="Import file…" onSelect={() => chooseFiles(editor)} />
        <TldrawUiMenuItem id="export-mermaid" label="Export as Mermaid" readonlyOk onSelect={exportMermaid} />
      </TldrawUiMenuGroup>
      <DefaultMainMenuContent />
    </DefaultMainMenu>
  )
}
