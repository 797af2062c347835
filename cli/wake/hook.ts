import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Client } from '../../protocol/client.ts'
import { keptTokenOf } from '../agent-tokens.ts'
import { asAgent, clientOf, withToken } from '../caller.ts'
import { failureOf } from '../failure.ts'
import { readNote, writeNote } from '../files.ts'
import type { Options } from '../options.ts'
import { findProject, type Project } from '../project.ts'
import { findServer } from '../server/background.ts'
import { takeMessages } from './take-messages.ts'
import { forgetVisit, type Visit, visitsIn } from './visits.ts'

const MOST_BOARDS = 3
const WAIT = 25
const RETRY = 2000

/** Returns undefined if no server is running, since a hook must not start one. */
async function clientFor(
  project: Project,
  { url, token }: Options,
  { agent }: Visit,
): Promise<Client | undefined> {
  const own = url ? undefined : await findServer(project.data)
  const origin = url || own?.url
  if (!origin) return undefined
  const bearer = token || (await keptTokenOf({ project, origin, own }, agent))
  return clientOf(origin, { ...asAgent(agent), ...(bearer && withToken(origin, bearer)) })
}

/**
 * Each turn's end starts another hook. Returns a test of whether this one is still the latest, and so should
 * keep waiting.
 */
function claimWaiting({ data }: Project): () => boolean {
  const [note, id] = [join(data, 'waiting.json'), randomUUID()]
  writeNote(note, id)
  return () => readNote(note, z.string()) === id
}

/** The messages for an agent on the boards that it last used. Waits up to `seconds` for one. */
export async function messagesFor(options: Options, agent: RegExp, seconds = 0): Promise<string | undefined> {
  const project = findProject(options)
  const visits = visitsIn(project)
    .filter((visit) => visit.server === (options.url || 'own') && agent.test(visit.agent))
    .slice(0, MOST_BOARDS)
  if (visits.length === 0) return undefined
  const end = Date.now() + seconds * 1000
  const isLatest = seconds > 0 ? claimWaiting(project) : (): boolean => true

  async function listen(visit: Visit): Promise<string | undefined> {
    do {
      const call = await clientFor(project, options, visit)
      if (!call) return undefined
      try {
        const wait = Math.max(0, Math.min(WAIT, Math.floor((end - Date.now()) / 1000)))
        const { text, isEnded } = await takeMessages(call, visit.board, wait)
        if (isEnded) forgetVisit(project, visit)
        if (text || isEnded || wait === 0) return text
      } catch (error) {
        if (isNoSuchBoard(error)) return void forgetVisit(project, visit)
        if (failureOf(error).exit !== 'unreachable') throw error
        if (seconds > 0) await sleep(RETRY)
      }
    } while (Date.now() < end && isLatest())
    return undefined
  }

  const all = visits.map(listen)
  const everything = Promise.all(all).then((texts) => texts.filter(Boolean).join('\n\n') || undefined)
  if (seconds === 0) return everything
  return Promise.race([everything, ...all.map((each) => each.then((text) => text ?? everything))])
}
