import type { ReactNode } from 'react'
import {
  DefaultMainMenu,
  DefaultMainMenuContent,
  TldrawUiMenuGroup,
  TldrawUiMenuItem,
  useEditor,
} from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import { DRAWING_EXTENSIONS } from '../content/drawing-files.ts'
import { useBoard } from './board-context.ts'

export function MainMenu(): ReactNode {
  const editor = useEditor()
  const { board, receipts } = useBoard()

  function chooseFiles(): void {
    const accept = [...DRAWING_EXTENSIONS, 'image/*', 'video/*'].join()
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept })
    input.addEventListener('change', () => {
      void editor.putExternalContent({ type: 'files', files: [...input.files!] })
    })
    input.click()
  }

  async function exportMermaid(): Promise<void> {
    const href = pathOf('export', { board: board.id, format: 'mermaid', page: editor.getCurrentPageId() })
    await receipts.saved()
    Object.assign(document.createElement('a'), { href, download: '' }).click()
  }

  return (
    <DefaultMainMenu>
      <TldrawUiMenuGroup id="files">
        <TldrawUiMenuItem id="import-file" label="Import file…" onSelect={chooseFiles} />
        <TldrawUiMenuItem id="export-mermaid" label="Export as Mermaid" readonlyOk onSelect={exportMermaid} />
      </TldrawUiMenuGroup>
      <DefaultMainMenuContent />
    </DefaultMainMenu>
  )
}
