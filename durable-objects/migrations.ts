import board1 from '../migrations/board/0001_board.sql'
import board2 from '../migrations/board/0002_agents.sql'
import board3 from '../migrations/board/0003_history.sql'
import board4 from '../migrations/board/0004_cards.sql'
import board5 from '../migrations/board/0005_fairies.sql'
import board6 from '../migrations/board/0006_teams_and_flows.sql'
import board7 from '../migrations/board/0007_library.sql'
import board8 from '../migrations/board/0008_task_briefs.sql'
import board9 from '../migrations/board/0009_guests.sql'
import board10 from '../migrations/board/0010_message_kinds.sql'
import board11 from '../migrations/board/0011_retries_and_sign_ins.sql'
import board12 from '../migrations/board/0012_stops_and_wording.sql'
import board13 from '../migrations/board/0013_sources.sql'
import board14 from '../migrations/board/0014_members.sql'
import board15 from '../migrations/board/0015_comments.sql'
import board16 from '../migrations/board/0016_apps_and_policy.sql'
import board17 from '../migrations/board/0017_gesture_buffer.sql'
import board18 from '../migrations/board/0018_revisions.sql'
import fairy1 from '../migrations/fairy/0001_fairy.sql'
import workspace1 from '../migrations/workspace/0001_workspace.sql'
import workspace2 from '../migrations/workspace/0002_library.sql'
import workspace3 from '../migrations/workspace/0003_guests_and_restores.sql'
import workspace4 from '../migrations/workspace/0004_sources.sql'
import workspace5 from '../migrations/workspace/0005_members.sql'
import workspace6 from '../migrations/workspace/0006_search.sql'
import workspace7 from '../migrations/workspace/0007_mentions.sql'
import workspace8 from '../migrations/workspace/0008_commands.sql'
import workspace9 from '../migrations/workspace/0009_jobs.sql'

/** By kind of object, in order. One that has been released never changes. */
export const MIGRATIONS = {
  board: [
    board1,
    board2,
    board3,
    board4,
    board5,
    board6,
    board7,
    board8,
    board9,
    board10,
    board11,
    board12,
    board13,
    board14,
    board15,
    board16,
    board17,
    board18,
  ],
  workspace: [
    workspace1,
    workspace2,
    workspace3,
    workspace4,
    workspace5,
    workspace6,
    workspace7,
    workspace8,
    workspace9,
  ],
  fairy: [fairy1],
}
