import './library.css'
import type { ReactNode } from 'react'
import { ConnectAgent } from '../agents/connect-agent.tsx'
import logo from '../ui/logo.svg'
import { Screen } from '../ui/screen.tsx'
import { BoardList } from './board-list.tsx'
import { NewBoardButton } from './new-board-button.tsx'
import { ThemeChoice } from './theme-choice.tsx'

export function LibraryPage(): ReactNode {
  return (
    <Screen>
      <div className="library">
        <header>
          <img src={logo} alt="" width={28} height={28} />
          <span className="library-name">Drawroom</span>
          <ThemeChoice />
        </header>
        <main>
          <div className="library-heading">
            <h1 id="boards" tabIndex={-1}>
              Boards
            </h1>
            <NewBoardButton label="New board" />
          </div>
          <BoardList />
        </main>
        <aside aria-labelledby="connect">
          <div className="library-heading">
            <h2 id="connect">Connect an agent</h2>
          </div>
          <div className="card">
            <ConnectAgent request="Draw this project's architecture on a new Drawroom board." />
          </div>
        </aside>
      </div>
    </Screen>
  )
}
