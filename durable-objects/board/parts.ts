import { type FontLoader, fontLoaderOf } from '../../canvas/text/fonts.ts'
import { fairyOf, type FairyStub, type ObjectsEnv, workspaceOf } from '../env.ts'
import { migrate } from '../migrate.ts'
import { MIGRATIONS } from '../migrations.ts'
import { type Chosen, imageChoiceOf, modelChoiceOf } from '../models/settings.ts'
import { naming } from '../naming.ts'
import { IdempotencyStore } from '../idempotency-store.ts'
import type { SerialQueue } from '../serial-queue.ts'
import type { GrantState } from '../workspace/access.ts'
import { BoardInfo } from './board-info.ts'
import { Listeners } from './agents/listeners.ts'
import { type AgentParts, assembleAgents } from './agents/parts.ts'
import { type Announce, createAnnouncer } from './announcer.ts'
import { Areas } from './areas/areas.ts'
import { makeZoneJobs } from './areas/zone-jobs.ts'
import { CardStates } from './cards/card-states.ts'
import { LongTexts } from './cards/long-texts.ts'
import { TypingLog } from './cards/typing-log.ts'
import { type Commit, createCommit } from './commit/commit.ts'
import { Pins } from './context/pins.ts'
import { Pointers } from './context/pointers.ts'
import { eraseRemovedFairies } from './fairies/roster.ts'
import { wakeFairies } from './fairies/waker.ts'
import { driveFlows } from './flows/drive.ts'
import { Runs } from './flows/runs.ts'
import { ChangeHistory } from './history/change-history.ts'
import { Readings } from './history/readings.ts'
import { Snapshots } from './history/snapshots.ts'
import { Journal } from './journal.ts'
import { Indexer } from './library/indexer.ts'
import { Tours } from './library/tours.ts'
import { OutlineCache } from './outline-cache.ts'
import { Records } from './records.ts'
import { Scheduler } from './scheduler.ts'
import { ShapeTable } from './shape-table.ts'
import { AgentCursors } from './sync/agent-cursors.ts'
import { holdersOf } from './sync/attentions.ts'
import { Sockets } from './sync/sockets.ts'
import { gatherTeams } from './teams/gather.ts'
import { Polls } from './sync/polls.ts'
import type { WritePause } from './write-pause.ts'

/** A board's features. Each owns its tables, and is handed only the others that it needs. */
export interface Parts extends AgentParts {
  info: BoardInfo
  records: Records
  shapes: ShapeTable
  journal: Journal
  history: ChangeHistory
  readings: Readings
  snapshots: Snapshots
  areas: Areas
  cards: CardStates
  texts: LongTexts
  typing: TypingLog
  pins: Pins
  pointers: Pointers
  outlines: OutlineCache
  commit: Commit
  idempotency: IdempotencyStore
  sockets: Sockets
  polls: Polls
  /** Long polls from MCP App views, woken when the board changes. */
  watchers: Listeners
  cursors: AgentCursors
  scheduler: Scheduler
  fonts: FontLoader
  serialQueue: SerialQueue
  announce: Announce
  runs: Runs
  tours: Tours
  indexer: Indexer
  model: Chosen
  imageModel: Chosen
  /** Runs a flow's writes and image requests, and probes tool servers, off the board's thread. It is a Durable Object of the fairies' class. */
  jobRunner(): FairyStub
  /** Deletes all that a fairy's own object stores. */
  forgetFairy(id: string): Promise<void>
  /** Lets go of every socket and timer. */
  close(reason?: string): void
  /** Deletes all that the board stores. */
  erase(): Promise<void>
}

/** How long edits gather before the workspace hears of them. */
const REPORT_DELAY = 2000

export function assemble(
  ctx: DurableObjectState,
  env: ObjectsEnv,
  serialQueue: SerialQueue,
  pause: WritePause,
  onErased: () => void,
): Parts {
  const { storage } = ctx
  const { sql } = storage
  migrate(storage, MIGRATIONS.board)

  const grantState = (grant: string): Promise<GrantState> => workspaceOf(env).access.stateOf(grant)
  const fonts = fontLoaderOf(env.ASSETS, '/fonts')
  const shapes = new ShapeTable(sql)
  const records = new Records(storage, shapes)
  const journal = new Journal(sql)
  const scheduler: Scheduler = new Scheduler(storage, {
    report: () => parts.indexer.flush(),
    webhooks: () => agentParts.webhooks.deliverDue(),
    zones: async () => storage.transactionSync(() => makeZoneJobs(parts)),
    teams: () => gatherTeams(parts, storage),
    flows: () => driveFlows(parts, { storage, grantState }),
    fairies: () => wakeFairies(parts, env, grantState),
    removedFairies: () => eraseRemovedFairies(parts),
  })
  const soon = (): void => scheduler.schedule('report', REPORT_DELAY)
  const watchers = new Listeners(ctx, () => {}, 'watcher')
  const info: BoardInfo = new BoardInfo(sql, shapes, () => {
    soon()
    watchers.nudge()
  })
  const announce = createAnnouncer((topic) => {
    sockets.tell({ type: 'changed', topic })
    if (topic === 'pins') watchers.nudge()
    if ((topic === 'tasks' || topic === 'messages') && parts.teams.isAtWork) scheduler.schedule('teams', 0)
    if (topic === 'messages' && parts.runs.isAnyOpen) scheduler.schedule('flows', 0)
  })
  const agentParts = assembleAgents(ctx, env, { info, shapes, scheduler, announce, grantState })
  const { agents, listeners } = agentParts
  const areas = new Areas(sql, announce, (delay) => scheduler.schedule('zones', delay))
  const commit = createCommit({
    areas,
    records,
    shapes,
    journal,
    info,
    onCommit: (changes) => sockets.sendAssetsOf(changes),
    circumstances: {
      nameOf: (id) => shapes.nameOf(id),
      restraintsOn: (actor) => agents.restraintsOn(actor),
      shares: () => agentParts.teams.all(),
      holders: () => holdersOf(sockets.attending()),
    },
  })
  const sockets: Sockets = new Sockets(ctx, records, commit, pause)
  const texts = new LongTexts(naming('storage', env.UPLOADS), info)
  const parts: Parts = {
    typing: new TypingLog(),
    texts,
    ...agentParts,
    indexer: new Indexer(sql, env, { info, records, shapes, texts, announce, soon }),
    tours: new Tours(sql, announce),
    runs: new Runs(sql, announce),
    model: modelChoiceOf(env),
    imageModel: imageChoiceOf(env),
    // Existing boards have an object under this name.
    jobRunner: () => fairyOf(env, info.summary().id, 'clerk'),
    forgetFairy: (id) => fairyOf(env, info.summary().id, id).forget(),
    serialQueue,
    announce,
    info,
    records,
    shapes,
    journal,
    commit,
    sockets,
    watchers,
    polls: new Polls(ctx, sockets),
    scheduler,
    fonts,
    history: new ChangeHistory(sql),
    readings: new Readings(sql, announce),
    snapshots: new Snapshots(sql, announce),
    areas,
    cards: new CardStates(sql, announce),
    pins: new Pins(sql, announce),
    pointers: new Pointers(sql, announce),
    outlines: new OutlineCache(storage, records, shapes, fonts),
    idempotency: new IdempotencyStore(storage),
    cursors: new AgentCursors(sockets, agents),
    close(reason) {
      sockets.closeAll(reason)
      parts.polls.close()
      for (const each of [listeners, watchers]) each.close(() => true)
      records.close()
    },
    async erase() {
      onErased()
      await Promise.all([
        parts.jobRunner().forget(),
        ...agentParts.fairies.ids().map((id) => parts.forgetFairy(id)),
      ])
      parts.close()
      await storage.deleteAlarm()
      await storage.deleteAll()
    },
  }
  return parts
}
