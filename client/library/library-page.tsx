import { WaitingList } from '../comments/waiting-list.tsx'
import { WayBackNotice } from '../access/way-back.tsx'
import './home.css'
import type { ReactNode } from 'react'
import { useDialogs } from 'tldraw'
import type { Folder } from '../../protocol/operations/library.ts'
import { useCanGrant, useServer } from '../access/server-context.ts'
import { Tokens } from '../access/tokens.tsx'
import { refetchLibrary } from '../api.ts'
import { ConnectAgent } from '../steering/connect-agent.tsx'
import { UnsentNotice } from '../sync/unsent-notice.tsx'
import { JobProgress } from '../ui/job-progress.tsx'
import { BoardList } from './board-list.tsx'
import { FolderDialog } from './folder-dialog.tsx'
import { LibraryShell } from './library-shell.tsx'
import { NewBoardButton } from './new-board-button.tsx'
import { BUILT_IN_LISTS, FolderNav } from './folder-nav.tsx'
import { useUrlParam } from './use-url-param.ts'
import { useFolders } from './use-library.ts'

const Connections = (): ReactNode => (
  <aside aria-labelledby="connect">
    <div className="library-heading">
      <h2 id="connect">Connect an agent</h2>
    </div>
    <div className="plate">
      <ConnectAgent request="Draw this project's architecture on a new Drawroom board." />
    </div>
    {useCanGrant() && (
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
)

function Home(): ReactNode {
  const { role, isEditor } = useServer()
  const { addDialog } = useDialogs()
  const [listId, choose] = useUrlParam('in')
  const folders = useFolders() ?? []
  const folder = folders.find(({ id }) => id === listId)
  const edit = (which: Partial<Folder>): void =>
    void addDialog({
      component: (props) => <FolderDialog {...props} folders={folders} folder={which} onDone={choose} />,
    })
  return (
    <div className="home">
      {role && (
        <FolderNav
          folders={folders}
          chosen={listId}
          onChoose={choose}
          onNew={isEditor ? () => edit({ parent: folder?.id }) : undefined}
        />
      )}
      <main>
        <div className="library-heading">
          <h1 id="boards" tabIndex={-1}>
            <bdi>{folder?.name ?? (listId ? (BUILT_IN_LISTS.get(listId)?.name ?? 'Folder') : 'Boards')}</bdi>
          </h1>
          {isEditor && !listId && (
            <a className="button outlined home-skip" href="#connect">
              Connect an agent
            </a>
          )}
          {isEditor && folder && (
            <button className="button outlined" onClick={() => edit(folder)}>
              Edit folder
            </button>
          )}
          {isEditor && (folder || !listId) && <NewBoardButton label="New board" folder={folder?.id} />}
        </div>
        <WayBackNotice />
        <UnsentNotice />
        {isEditor && <JobProgress kinds={['copy', 'delete', 'restore']} onEnd={refetchLibrary} />}
        {!listId && <WaitingList />}
        <BoardList listId={listId} />
      </main>
      {isEditor && <Connections />}
    </div>
  )
}

export const LibraryPage = (): ReactNode => (
  <LibraryShell view="Boards">
    <Home />
  </LibraryShell>
)
