import './no-eval.ts'
import 'tldraw/tldraw.css'
import { SIGN_IN_PAGE } from '../protocol/operations/tool-servers.ts'
import { INVITATION_PAGE } from '../protocol/session.ts'
import { InvitationPage } from './access/invitation-page.tsx'
import { toolServerSignInPage } from './fairies/tool-server-sign-in-page.tsx'
import { reloadOnMissingChunk } from './updates.ts'
import './ui/ui.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { lazy, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { TldrawUiToastsProvider } from 'tldraw'
import { ConsentPage } from './access/consent-page.tsx'
import { Gate } from './access/gate.tsx'
import { queries } from './api.ts'
import { BoardPage } from './board/board-page.tsx'
import { setDefaultPreferences } from './person/preferences.ts'
import { DeadEnd } from './ui/dead-end.tsx'
import { keepPaneSettings } from './ui/pane.ts'
import { dropRepeatedPresses } from './ui/repeated-presses.ts'
import { applyTheme } from './ui/theme.ts'

setDefaultPreferences()
keepPaneSettings()
applyTheme()
dropRepeatedPresses()
reloadOnMissingChunk()

const LibraryPage = lazy(async () => ({ default: (await import('./library/library-page.tsx')).LibraryPage }))
const SettingsPage = lazy(async () => ({
  default: (await import('./settings/settings-page.tsx')).SettingsPage,
}))

const PAGES: Record<string, typeof LibraryPage> = {
  '/': LibraryPage,
  '/index.html': LibraryPage,
  '/map': lazy(async () => ({ default: (await import('./map/map-page.tsx')).MapPage })),
  '/graph': lazy(async () => ({ default: (await import('./graph/graph-page.tsx')).GraphPage })),
  '/review': lazy(async () => ({ default: (await import('./review/review-page.tsx')).ReviewPage })),
}

/** Each address is a page load of its own, so there is no router. */
function pageAt(path: string): ReactNode {
  if (path === '/link-ended')
    return (
      <DeadEnd
        icon="link"
        title="This link does not work"
        detail="It was revoked, has expired or is cut short, or its board is in the trash. Ask the person who sent it for a new one."
      />
    )
  if (path === '/authorize')
    return (
      <Gate membersOnly>
        <ConsentPage />
      </Gate>
    )
  if (path === INVITATION_PAGE) return <InvitationPage />
  if (path === '/settings')
    return (
      <Gate membersOnly>
        <SettingsPage />
      </Gate>
    )
  if (path === SIGN_IN_PAGE) return toolServerSignInPage()
  const board = /^\/b\/([^/]+)$/.exec(path)?.[1]
  if (board)
    return (
      <Gate>
        <BoardPage reference={decodeURIComponent(board)} />
      </Gate>
    )
  const Page = PAGES[path]
  if (Page)
    return (
      <Gate>
        <Page />
      </Gate>
    )
  return (
    <DeadEnd icon="link" title="There is no such page" detail="The address may be mistyped or cut short." />
  )
}

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    {/* Above the editor, so that a toast outlasts the editor that it is about. */}
    <TldrawUiToastsProvider>{pageAt(location.pathname)}</TldrawUiToastsProvider>
  </QueryClientProvider>,
)
