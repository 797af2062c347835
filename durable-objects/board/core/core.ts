import { Sql } from '../../sql.ts'
import { GestureBuffer } from './gesture-buffer.ts'
import type { GrantCache } from './grant-cache.ts'
import { Scheduler } from './scheduler.ts'
import { type FontLoader, fontLoaderOf } from '../../../canvas/text/fonts.ts'
import type { ObjectsEnv } from '../../env.ts'
import { IdempotencyStore } from '../../idempotency-store.ts'
import { migrate } from '../../migrate.ts'
import { MIGRATIONS } from '../../migrations.ts'
import { withFailuresNamed } from '../../name-failures.ts'
import type { DrawingQueue } from './drawing-queue.ts'
import { type Announce, createAnnouncer, spacedForCrowd } from './announcer.ts'
import { BoardInfo } from './board-info.ts'
import { type Commit, createCommit } from './commit/commit.ts'
import { foldGestures } from './commit/gestures.ts'
import { Hooks } from './hooks.ts'
import { Journal } from './journal.ts'
import { LongTexts } from './long-texts.ts'
import { OutlineCache } from './outline-cache.ts'
import { Records } from './records.ts'
import { ShapeTable } from './shape-table.ts'
import { Listeners } from './sync/listeners.ts'
import { Polls } from './sync/polls.ts'
import { Sockets } from './sync/sockets.ts'
import { TextRevisions } from './text-revisions.ts'
import { UnusedUploads } from './unused-uploads.ts'
import type { WorkspaceForBoards } from './workspace-api.ts'
import type { WritePause } from './write-pause.ts'

/** What every board has, whatever its features: the records, the one way to write them, and the sockets. */
export interface Core {
  env: ObjectsEnv
  sql: Sql
  workspace: WorkspaceForBoards
  grants: Pick<GrantCache, 'stateOf'>
  hooks: Hooks
  scheduler: Scheduler
  drawingQueue: DrawingQueue
  idempotency: IdempotencyStore
  info: BoardInfo
  records: Records
  shapes: ShapeTable
  texts: LongTexts
  revisions: TextRevisions
  unused: UnusedUploads
  journal: Journal
  outlines: OutlineCache
  fonts: FontLoader
  commit: Commit
  sockets: Sockets
  polls: Polls
  /** Agents' long polls, woken when they have a message. */
  listeners: Listeners
  /** Long polls from MCP App views, woken when the board changes. */
  watchers: Listeners
  announce: Announce
  /** Closes every socket. */
  close(reason?: string): void
  /** Deletes all that the board stores. */
  erase(): Promise<void>
}

/** What the Durable Object keeps while its core is replaced by a restore. */
interface Shell extends Pick<Core, 'env' | 'workspace' | 'grants' | 'drawingQueue'> {
  pause: WritePause
  onErase(): void
}

export function createCore(ctx: DurableObjectState, { pause, onErase, ...shell }: Shell): Core {
  const { storage } = ctx
  const sql = new Sql(storage)
  migrate(storage, MIGRATIONS.board)

  const hooks = new Hooks()
  const fonts = fontLoaderOf(shell.env.ASSETS, '/fonts')
  const revisions = new TextRevisions(sql)
  const unused = new UnusedUploads(sql)
  const shapes = new ShapeTable(sql)
  const buffer = new GestureBuffer(sql)
  const records = new Records(sql, shapes, buffer)
  const journal = new Journal(sql)
  const info = new BoardInfo(sql, shapes, () => hooks.onEdit.forEach((react) => react()))
  const tables = { buffer, records, shapes, journal, info, hooks }
  const commit = createCommit(tables)
  sql.beforeUse = () => buffer.needsFolding && foldGestures(tables)
  const sockets = new Sockets(ctx, records, commit, pause, (actor) =>
    hooks.onLeave.forEach((react) => react(actor)),
  )
  const polls = new Polls(ctx, sockets)
  const tellTabs = spacedForCrowd(
    (topic) => sockets.tell({ type: 'changed', topic }),
    () => sockets.count,
  )
  const announce = createAnnouncer((topic) => {
    tellTabs(topic)
    for (const react of hooks.onAnnounce) react(topic)
  })
  const listeners = new Listeners(ctx, announce)
  const watchers = new Listeners(ctx, () => {}, 'watcher')
  hooks.onCommit.push(({ proposal }) => sockets.sendAssetsOf(proposal.changes))
  hooks.onEdit.push(() => watchers.nudge())
  hooks.onAnnounce.push((topic) => topic === 'metadata' && info.touch())
  hooks.onLinkChange.push((link) => sockets.rejoin(link))

  function close(reason?: string): void {
    sockets.closeAll(reason)
    polls.close()
    for (const each of [listeners, watchers]) each.close(() => true)
  }

  async function erase(): Promise<void> {
    onErase()
    await Promise.all(hooks.onErase.map((eraseOwn) => eraseOwn()))
    close()
    await storage.deleteAlarm()
    await storage.deleteAll()
  }

  return {
    ...shell,
    ...{ sql, hooks, info, records, shapes, journal, fonts, commit },
    ...{ sockets, polls, listeners, watchers, announce, close, erase },
    ...{ revisions, unused },
    scheduler: new Scheduler(sql),
    idempotency: new IdempotencyStore(sql),
    texts: new LongTexts(withFailuresNamed('storage', shell.env.UPLOADS), info, revisions, unused),
    outlines: new OutlineCache(sql, records, shapes, fonts),
  }
}
