import { useServer } from '../access/server-context.ts'
import './library-shell.css'
import { type ReactNode, useEffect } from 'react'
import { SignOutButton } from '../access/sign-out-button.tsx'
import { reasonOf } from '../api.ts'
import { ShortcutsKey } from '../help/shortcuts.tsx'
import { PaletteKey, usePalette } from '../palette/palette.tsx'
import logo from '../ui/logo.svg'
import { Screen } from '../ui/screen.tsx'
import { ThemeChoice } from './theme-choice.tsx'
import { useFocusReturn } from './use-focus-return.ts'
import { useLibrary } from './use-library.ts'

const VIEWS = { Boards: '/', Map: '/map', Graph: '/graph', Review: '/review', Settings: '/settings' }

type Props = { view: keyof typeof VIEWS; children: ReactNode }

function Header({ view, due }: Pick<Props, 'view'> & { due?: number }): ReactNode {
  const open = usePalette()
  const { role } = useServer()
  return (
    <header>
      <img src={logo} alt="" width={28} height={28} />
      <span className="library-name">Drawroom</span>
      <nav className="choices" aria-label="Library">
        {Object.entries(VIEWS)
          .filter(([name]) => role ?? name !== 'Settings')
          .map(([name, href]) => (
            <a key={name} className="button" href={href} aria-current={name === view ? 'page' : undefined}>
              {name}
              {name === 'Review' && !!due && <span className="library-due">{due} due</span>}
            </a>
          ))}
      </nav>
      <button className="button outlined library-search" onClick={() => open()}>
        Search <kbd>Ctrl K</kbd>
      </button>
      <ThemeChoice />
      <SignOutButton />
      <PaletteKey />
      <ShortcutsKey />
    </header>
  )
}

function Library({ view, children }: Props): ReactNode {
  // Every library page polls this, so it also detects that the server is down.
  const { data, error } = useLibrary('listReviews', { limit: 0 })
  useFocusReturn()
  return (
    <div className="library">
      <Header view={view} due={data?.due} />
      {data && error && (
        <p className="library-stale" role="alert">
          This page may be out of date. {reasonOf(error)}
        </p>
      )}
      {children}
    </div>
  )
}

/** The header and shell that all the library's pages share. */
export function LibraryShell({ view, children }: Props): ReactNode {
  useEffect(() => void (document.title = view === 'Boards' ? 'Drawroom' : `${view} · Drawroom`), [view])
  return (
    <Screen>
      <Library view={view}>{children}</Library>
    </Screen>
  )
}
