import type { ReactNode } from 'react'
import {
  DefaultMainMenu,
  EditSubmenu,
  ExtrasGroup,
  PreferencesGroup,
  TldrawUiMenuGroup,
  TldrawUiMenuItem,
  TldrawUiMenuSubmenu,
  useDialogs,
  useEditor,
  ViewSubmenu,
} from 'tldraw'
import { chooseFiles } from '../content/choose-files.ts'
import { Feedback } from '../help/feedback.tsx'
import { useGo } from '../relations/use-links.ts'
import { StopLoadingItem } from '../other-sites/sites-notice.tsx'
import { usePalette } from '../palette/palette.tsx'
import { ToursDialog } from '../tours/tours-dialog.tsx'
import { useBoard } from './board-context.ts'
import { ExportDialog } from './export-dialog.tsx'
import { useDownload } from './use-download.ts'
import { useExports } from './use-exports.ts'

export function MainMenu(): ReactNode {
  const editor = useEditor()
  const { transport } = useBoard()
  const download = useDownload()
  const { addDialog } = useDialogs()
  const search = usePalette()
  const go = useGo()
  const exports = useExports()

  return (
    <DefaultMainMenu>
      <TldrawUiMenuGroup id="library">
        <TldrawUiMenuItem
          id="search"
          label="Search all boards…"
          kbd="cmd+k,ctrl+k"
          readonlyOk
          onSelect={() => search({ go })}
        />
        <TldrawUiMenuItem
          id="present"
          label="Present…"
          readonlyOk
          onSelect={() => void addDialog({ component: ToursDialog })}
        />
      </TldrawUiMenuGroup>
      <TldrawUiMenuGroup id="files">
        <TldrawUiMenuItem id="import-file" label="Import file…" onSelect={() => chooseFiles(editor)} />
        <TldrawUiMenuSubmenu id="export" label="Export">
          <TldrawUiMenuGroup id="exports">
            {exports.map(([label, href]) => (
              <TldrawUiMenuItem
                key={label}
                id={label}
                label={label}
                readonlyOk
                onSelect={() => download(href)}
              />
            ))}
            <TldrawUiMenuItem
              id="export-html"
              label="Board as HTML…"
              readonlyOk
              onSelect={() => void addDialog({ component: ExportDialog })}
            />
          </TldrawUiMenuGroup>
        </TldrawUiMenuSubmenu>
      </TldrawUiMenuGroup>
      <TldrawUiMenuGroup id="basic">
        <EditSubmenu />
        <ViewSubmenu />
        <ExtrasGroup />
      </TldrawUiMenuGroup>
      <PreferencesGroup />
      <TldrawUiMenuGroup id="feedback">
        <StopLoadingItem />
        <TldrawUiMenuItem
          id="feedback"
          label="Feedback…"
          readonlyOk
          onSelect={() => void addDialog({ component: () => <Feedback transport={transport()} /> })}
        />
      </TldrawUiMenuGroup>
    </DefaultMainMenu>
  )
}
