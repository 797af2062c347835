import { hasRole } from '../../protocol/actor.ts'
import { ConflictNotice } from '../sources/conflict-marks.tsx'
import './notices.css'
import type { ReactNode } from 'react'
import { DefaultHelperButtons, DefaultHelperButtonsContent } from 'tldraw'
import { GoToDrawing } from '../steering/go-to-drawing.tsx'
import { FlowBar } from '../flows/flow-bar.tsx'
import { SpotlightNote } from '../history/touch-marks.tsx'
import { FilterNote } from '../relations/link-marks.tsx'
import { SitesNotice } from '../other-sites/sites-notice.tsx'
import { NamePrompt } from '../person/name-prompt.tsx'
import { Presentation } from '../tours/presentation.tsx'
import { Asks } from '../steering/asks.tsx'
import { OfflineNotice } from '../sync/offline-notice.tsx'
import { UnsentNotice } from '../sync/unsent-notice.tsx'
import { useBoard } from './board-context.ts'
import { TrashNotice } from './trash-notice.tsx'

/**
 * Everything that shows below the menu bar, in one column so that nothing overlaps. It is not in a tldraw
 * slot, since focus mode and a full-page card hide those, and an agent's question must stay visible.
 */
export function Notices(): ReactNode {
  const { board } = useBoard()
  return (
    <div className="notices">
      <DefaultHelperButtons>
        {!hasRole(board, 'editor') && (
          <p className="board-state">{board.role === 'commenter' ? 'Can comment' : 'View only'}</p>
        )}
        <TrashNotice />
        <NamePrompt />
        <OfflineNotice />
        <GoToDrawing />
        <DefaultHelperButtonsContent />
      </DefaultHelperButtons>
      <UnsentNotice board={board.id} />
      <FlowBar />
      <Asks />
      <SitesNotice />
      <Presentation />
      <SpotlightNote />
      <FilterNote />
      <ConflictNotice />
    </div>
  )
}
