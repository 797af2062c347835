import './library.css'
import type { ReactNode } from 'react'
import { useCanGrant, useServer } from '../access/server-context.ts'
import { SignOutButton } from '../access/sign-out-button.tsx'
import { Tokens } from '../access/tokens.tsx'
import { ConnectAgent } from '../agents/connect-agent.tsx'
import logo from '../ui/logo.svg'
import { Screen } from '../ui/screen.tsx'
import { BoardList } from './board-list.tsx'
import { NewBoardButton } from './new-board-button.tsx'
import { ThemeChoice } from './theme-choice.tsx'

export function LibraryPage(): ReactNode {
  const { isOwner } = useServer()
  const canGrant = useCanGrant()
  return (
    <Screen>
      <div className="library">
        <header>
          <img src={logo} alt="" width={28} height={28} />
          <span className="library-name">Drawroom</span>
          <ThemeChoice />
          <SignOutButton />
        </header>
        <main>
          <div className="library-heading">
            <h1 id="boards" tabIndex={-1}>
              Boards
            </h1>
            {isOwner && <NewBoardButton label="New board" />}
          </div>
          <BoardList />
        </main>
        {isOwner && (
          <aside aria-labelledby="connect">
            <div className="library-heading">
              <h2 id="connect">Connect an agent</h2>
            </div>
            <div className="plate">
              <ConnectAgent request="Draw this project's architecture on a new Drawroom board." />
            </div>
            {canGrant && (
              <>
                <div className="library-heading">
                  <h2 id="tokens">Tokens and connected apps</h2>
                </div>
                <div className="plate">
                  <Tokens />
                </div>
              </>
            )}
          </aside>
        )}
      </div>
    </Screen>
  )
}
