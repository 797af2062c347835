import type { ReactNode } from 'react'
import { LinkRow } from '../access/links.tsx'
import { useServer } from '../access/server-context.ts'
import { useAllBoards } from '../access/terms.tsx'
import { Tokens } from '../access/tokens.tsx'
import { useAccess } from '../access/use-access.ts'
import { LibraryShell } from '../library/library-shell.tsx'
import { AccessLog } from './access-log.tsx'
import { Backups } from './backups.tsx'
import { Commands } from './commands.tsx'
import { Members } from './members.tsx'
import { Section } from './section.tsx'
import './settings.css'
import { SignIns } from './sign-ins.tsx'

function Links(): ReactNode {
  const query = useAccess('listAllLinks')
  const titles = new Map(useAllBoards().data?.map(({ id, title }) => [id, title]))
  return (
    <Section id="links" title="Share links" error={query.error}>
      {query.data?.links.length === 0 && (
        <p className="quiet">There are none. Make one under Share, on a board.</p>
      )}
      <ul className="grants" aria-labelledby="links">
        {query.data?.links.map((link) => (
          <LinkRow
            key={link.id}
            link={link}
            where={titles.get(link.board) ?? 'A board in the trash, or now private'}
          />
        ))}
      </ul>
    </Section>
  )
}

function Settings(): ReactNode {
  const { mode, isOwner, isEditor } = useServer()
  return (
    <main className="settings">
      <div className="library-heading">
        <h1>Settings</h1>
      </div>
      {mode === 'hosted' ? (
        <>
          <Members />
          <SignIns />
          <Links />
          <Section id="tokens" title="Tokens and connected apps">
            <Tokens />
          </Section>
          {isOwner && <AccessLog />}
        </>
      ) : (
        <p className="quiet">
          This server is for your machine alone, and has no sign-in. For members, links and tokens, start it
          with <code>OWNER_SECRET</code> set.
        </p>
      )}
      {isEditor && <Commands />}
      {isOwner && <Backups />}
    </main>
  )
}

export const SettingsPage = (): ReactNode => (
  <LibraryShell view="Settings">
    <Settings />
  </LibraryShell>
)
