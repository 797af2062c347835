import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { isProblem } from '../../protocol/problem.ts'
import { count, quote } from '../../protocol/wording.ts'
import { allBoards } from '../../protocol/client.ts'
import { clientOf } from '../caller.ts'
import { isScratch } from '../scratch.ts'
import { Failure, failureOf } from '../failure.ts'
import type { Project } from '../project.ts'
import type { Ready } from '../server/claim.ts'
import { HOW_TO_PICK, readFolder, shown, type BoardFile } from './folder.ts'
import { mergeFromIndex, restore } from './load.ts'
import { pair } from './pair.ts'
import type { Pass } from './pass.ts'
import { reconcile } from './reconcile.ts'
import { retire } from './save.ts'
import { settleSwaps } from './settle-swaps.ts'
import { changeState, readState } from './state.ts'
import { isTrashed, untrash } from './trash.ts'

export interface SyncOptions {
  /** Include the last few seconds' edits too, which wakes each board. */
  isThorough?: boolean
  /** The id or title of the one board that the other options are about. */
  board?: string
  /** The user has asked for a save. */
  isAsked?: boolean
  force?: boolean
}

export interface Synced {
  saved: string[]
  /** Notices from this pass for the user. */
  news: string[]
  /** What could not be saved or loaded, and for which board. */
  blocked: { board?: string; text: string }[]
  /** The texts of `blocked`, and everything else that needs attention. */
  warnings: string[]
}

const MOST_NEWS = 20
const MOST_PASSES = 3

/** Whether a file has come, gone or been written since the last pass. It asks nothing of the server. */
export function haveFilesChanged(project: Project): boolean {
  const { files } = readState(project)
  try {
    const now = readFolder(project, files)
    return now.length !== files.length || now.some((file) => !files.includes(file))
  } catch {
    // Let a pass run and report the error.
    return true
  }
}

/** Syncs all of a project's boards and files. A failure with one does not hold up the others. */
export async function syncMirror(
  project: Project,
  server: Ready,
  options: SyncOptions = {},
): Promise<Synced> {
  const [saved, news]: [string[], string[]] = [[], []]
  for (let passes = 1; ; passes++) {
    // `force` was given for the file as it was, and not for one that has just been written.
    const { overtaken, ...synced } = await runPass(project, server, {
      ...options,
      force: options.force && passes === 1,
    })
    saved.push(...synced.saved)
    news.push(...synced.news)
    if (overtaken.length === 0 || passes === MOST_PASSES)
      return { saved, news, blocked: [...synced.blocked, ...overtaken], warnings: synced.warnings }
  }
}

/** `overtaken` lists what changed during the pass, and so needs another. */
function runPass(
  project: Project,
  server: Ready,
  options: SyncOptions,
): Promise<Synced & { overtaken: Synced['blocked'] }> {
  return changeState(project, async (state) => {
    const call = clientOf(server.url, server.mirror ?? {})
    const boards = (await allBoards(call)).filter((board) => !isScratch(board)).toReversed()
    const pass: Pass = { project, call, state, boards, news: [], saved: [] }
    const blocked: Synced['blocked'] = []
    const overtaken: Synced['blocked'] = []
    const attempt = async (work: () => unknown, subject: string, board?: string): Promise<void> => {
      try {
        await work()
      } catch (error) {
        if (isNoSuchBoard(error)) return
        if (isProblem(error, 'stale'))
          return void overtaken.push({ board, text: `${subject} keeps changing, and is not in step yet.` })
        const { message } = failureOf(error)
        blocked.push({
          board,
          text: error instanceof Failure ? message : `${subject} is not in step: ${message}`,
        })
      }
    }

    const isSameServer = state.instance === server.instance
    state.instance = server.instance
    await attempt(async () => {
      settleSwaps(pass)
      state.files = readFolder(project, isSameServer ? state.files : [])
      for (const file of state.files.filter(({ fault, hasMarkers }) => fault && hasMarkers))
        await attempt(async () => {
          if (await mergeFromIndex(pass, file)) state.files = readFolder(project, state.files)
        }, shown(file.name))
      const pairs = pair(boards, state.files, state.bases)
      const strays = new Set(state.files).difference(new Set(pairs.values()))
      for (const [id, file] of forgetMissing(pass, strays)) {
        // A board that vanished across a server restart may have been lost, so its file is kept and restores
        // it.
        if ((isSameServer || (await isTrashed(pass, id))) && strays.delete(file))
          await attempt(() => retire(pass, id, file), shown(file.name))
      }
      for (const file of strays) {
        const adopt = async (): Promise<void> => {
          const board = await untrash(pass, file)
          if (board) pairs.set(board.id, file)
          else await restore(pass, file)
        }
        if (file.fault) blocked.push({ text: file.fault })
        else await attempt(adopt, shown(file.name))
      }
      for (const board of boards) {
        // Skip a board that was just created from its file.
        if (!pairs.has(board.id) && strays.values().some(({ name }) => name === state.bases[board.id]?.name))
          continue
        const isMeant = !options.board || [board.id, board.title].includes(options.board)
        const { isThorough: isFresh = false, isAsked = false, force = false } = isMeant ? options : {}
        const work = (): Promise<void> =>
          reconcile(pass, board, pairs.get(board.id), { isFresh, isAsked, force })
        await attempt(work, quote(board.title), board.id)
      }
      // So that what this pass wrote is not taken for a change.
      if (pass.saved.length > 0) state.files = readFolder(project, state.files)
    }, shown(''))

    const texts = [...blocked.map(({ text }) => text), ...withConflicts(pass)]
    const news = [...pass.news, ...texts.filter((text) => !state.warnings.includes(text))]
    // Drop unread warnings that no longer apply.
    const unread = state.news.filter((text) => texts.includes(text) || !state.warnings.includes(text))
    state.news = [...new Set([...unread, ...news])].slice(-MOST_NEWS)
    state.warnings = texts
    const warnings = [...texts, ...withoutFiles(pass)]
    return { saved: pass.saved, news, blocked, warnings, overtaken }
  })
}

/** Forgets the boards that are no longer listed, and gives those of their files that have not changed. */
function forgetMissing({ state, boards }: Pass, files: Set<BoardFile>): [string, BoardFile][] {
  return Object.entries(state.bases).flatMap(([id, base]): [string, BoardFile][] => {
    if (boards.some((board) => board.id === id)) return []
    delete state.bases[id]
    const file = files
      .values()
      .find(({ name, summary }) => name === base.name && summary?.digest === base.digest)
    return file ? [[id, file]] : []
  })
}

const withConflicts = ({ state }: Pass): string[] =>
  state.files.flatMap(({ name, summary }) =>
    summary?.conflicts
      ? `${shown(name)} has ${count(summary.conflicts, 'merge conflict')}. ${HOW_TO_PICK}`
      : [],
  )

function withoutFiles({ state, boards, saved }: Pass): string[] {
  const names = new Set([...saved, ...state.files.map(({ name }) => name)])
  return boards.flatMap(({ id, title }) => {
    const name = state.bases[id]?.name
    if (!name || names.has(name)) return []
    return `${shown(name)} is gone, and ${quote(title)} is kept. An edit, or \`drawroom save ${id}\`, writes it again.`
  })
}
