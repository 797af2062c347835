import { type FontLoader, fontLoaderOf } from '../../canvas/text/fonts.ts'
import { fairyOf, type FairyStub, type ObjectsEnv, workspaceOf } from '../env.ts'
import { migrate } from '../migrate.ts'
import { MIGRATIONS } from '../migrations.ts'
import { type Chosen, imageChoiceOf, modelChoiceOf } from '../models/settings.ts'
import { naming } from '../naming.ts'
import { Replies } from '../replies.ts'
import type { Turns } from '../turns.ts'
import type { GrantState } from '../workspace/access.ts'
import { About } from './about.ts'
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
import { Ledger } from './history/ledger.ts'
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
  about: About
  records: Records
  shapes: ShapeTable
  journal: Journal
  ledger: Ledger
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
  replies: Replies
  sockets: Sockets
  polls: Polls
  /** They wait for the board's views in chats. */
  watchers: Listeners
  cursors: AgentCursors
  scheduler: Scheduler
  fonts: FontLoader
  turns: Turns
  announce: Announce
  runs: Runs
  tours: Tours
  indexer: Indexer
  model: Chosen
  imageModel: Chosen
  /** An object of the fairies' class that is no fairy. It does for the board what only a worker can, off the board's thread. */
  clerk(): FairyStub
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
  turns: Turns,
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
  const about: About = new About(sql, shapes, () => {
    soon()
    watchers.nudge()
  })
  const announce = createAnnouncer((topic) => {
    sockets.tell({ type: 'changed', topic })
    if (topic === 'pins') watchers.nudge()
    if ((topic === 'tasks' || topic === 'messages') && parts.teams.isAtWork) scheduler.schedule('teams', 0)
    if (topic === 'messages' && parts.runs.isAnyOpen) scheduler.schedule('flows', 0)
  })
  const agentParts = assembleAgents(ctx, env, { about, shapes, scheduler, announce, grantState })
  const { agents, listeners } = agentParts
  const areas = new Areas(sql, announce, (delay) => scheduler.schedule('zones', delay))
  const commit = createCommit({
    areas,
    records,
    shapes,
    journal,
    about,
    onCommit: (changes) => sockets.sendAssetsOf(changes),
    circumstances: {
      nameOf: (id) => shapes.nameOf(id),
      restraintsOn: (actor) => agents.restraintsOn(actor),
      shares: () => agentParts.teams.all(),
      holders: () => holdersOf(sockets.attending()),
    },
  })
  const sockets: Sockets = new Sockets(ctx, records, commit, pause)
  const texts = new LongTexts(naming('storage', env.UPLOADS), about)
  const parts: Parts = {
    typing: new TypingLog(),
    texts,
    ...agentParts,
    indexer: new Indexer(sql, env, { about, records, shapes, texts, announce, soon }),
    tours: new Tours(sql, announce),
    runs: new Runs(sql, announce),
    model: modelChoiceOf(env),
    imageModel: imageChoiceOf(env),
    clerk: () => fairyOf(env, about.summary().id, 'clerk'),
    forgetFairy: (id) => fairyOf(env, about.summary().id, id).forget(),
    turns,
    announce,
    about,
    records,
    shapes,
    journal,
    commit,
    sockets,
    watchers,
    polls: new Polls(ctx, sockets),
    scheduler,
    fonts,
    ledger: new Ledger(sql),
    readings: new Readings(sql, announce),
    snapshots: new Snapshots(sql, announce),
    areas,
    cards: new CardStates(sql, announce),
    pins: new Pins(sql, announce),
    pointers: new Pointers(sql, announce),
    outlines: new OutlineCache(storage, records, shapes, fonts),
    replies: new Replies(storage),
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
        parts.clerk().forget(),
        ...agentParts.fairies.ids().map((id) => parts.forgetFairy(id)),
      ])
      parts.close()
      await storage.deleteAlarm()
      await storage.deleteAll()
    },
  }
  return parts
}
