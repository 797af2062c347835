import 'tldraw/tldraw.css'
import './ui/ui.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { TldrawUiToastsProvider } from 'tldraw'
import { queries } from './api.ts'
import { BoardPage } from './board/board-page.tsx'
import { LibraryPage } from './library/library-page.tsx'
import { setDefaultPreferences } from './person/preferences.ts'

setDefaultPreferences()

// Each address is a page load of its own, so there is no router.
const board = /^\/b\/([^/]+)/.exec(location.pathname)?.[1]

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    {/* Above the editor, so that a toast outlasts the editor that it is about. */}
    <TldrawUiToastsProvider>
      {board ? <BoardPage reference={decodeURIComponent(board)} /> : <LibraryPage />}
    </TldrawUiToastsProvider>
  </QueryClientProvider>,
)
