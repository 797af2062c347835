import type { ReactNode } from 'react'
import {
  DefaultMainMenu,
  EditSubmenu,
  ExtrasGroup,
  TldrawUiMenuGroup,
  TldrawUiMenuItem,
  TldrawUiMenuSubmenu,
  useDialogs,
  useEditor,
  ViewSubmenu,
} from 'tldraw'
import { chooseFiles } from '../content/choose-files.ts'
import { Feedback } from '../help/feedback.tsx'
import { openTab } from '../panel/open-tab.ts'
import { useGo } from '../relations/use-links.ts'
import { StopLoadingItem } from '../other-sites/sites-notice.tsx'
import { usePalette } from '../palette/palette.tsx'
import { ToursDialog } from '../tours/tours-dialog.tsx'
import { useBoard } from './board-context.ts'
import { ExportDialog } from './export-dialog.tsx'
import { PngDialog } from './png-dialog.tsx'
import { PreferencesMenu } from './preferences-menu.tsx'
import { useDownload } from './use-download.ts'
import { useExports } from './use-exports.ts'

/** An item that a viewer can use too. */
const Item = ({ run, ...item }: { id: string; label: string; kbd?: string; run(): unknown }): ReactNode => (
  <TldrawUiMenuItem {...item} readonlyOk onSelect={() => void run()} />
)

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
        <Item id="search" label="Search all boards…" kbd="cmd+k,ctrl+k" run={() => search({ go })} />
        <Item id="links" label="Links" run={() => openTab.set('Links')} />
        <Item id="present" label="Present…" run={() => addDialog({ component: ToursDialog })} />
      </TldrawUiMenuGroup>
      <TldrawUiMenuGroup id="files">
        <TldrawUiMenuItem id="import-file" label="Import file…" onSelect={() => chooseFiles(editor)} />
        <TldrawUiMenuSubmenu id="export" label="Export">
          <TldrawUiMenuGroup id="exports">
            {exports.map(([label, href]) => (
              <Item key={label} id={label} label={label} run={() => download(href)} />
            ))}
            <Item id="export-png" label="PNG with options…" run={() => addDialog({ component: PngDialog })} />
            <Item
              id="export-html"
              label="Board as HTML…"
              run={() => addDialog({ component: ExportDialog })}
            />
          </TldrawUiMenuGroup>
        </TldrawUiMenuSubmenu>
      </TldrawUiMenuGroup>
      <TldrawUiMenuGroup id="basic">
        <EditSubmenu />
        <ViewSubmenu />
        <ExtrasGroup />
      </TldrawUiMenuGroup>
      <PreferencesMenu />
      <TldrawUiMenuGroup id="feedback">
        <StopLoadingItem />
        <Item
          id="feedback"
          label="Feedback…"
          run={() => addDialog({ component: () => <Feedback transport={transport()} /> })}
        />
      </TldrawUiMenuGroup>
    </DefaultMainMenu>
  )
}
