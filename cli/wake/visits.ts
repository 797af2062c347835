import { join } from 'node:path'
import { z } from 'zod'
import type { Place } from '../connection.ts'
import { serverOf } from '../current-board.ts'
import { readNote, writeNote } from '../files.ts'
import { isShared, makeDataFolder, type Project } from '../project.ts'

/** The boards that the project's agents have lately worked on, the latest first. A hook looks for messages on these. */

const visitSchema = z.object({ server: z.string(), agent: z.string(), board: z.string() })

export type Visit = z.infer<typeof visitSchema>

const MOST = 50

const noteOf = ({ data }: Project): string => join(data, 'visits.json')

export const visitsIn = (project: Project): Visit[] => readNote(noteOf(project), z.array(visitSchema)) ?? []

const without = (project: Project, { server, agent, board }: Visit): Visit[] =>
  visitsIn(project).filter((each) => each.server !== server || each.agent !== agent || each.board !== board)

export function noteVisit(place: Place, { agent, board }: Omit<Visit, 'server'>): void {
  const { project } = place
  if (isShared(project.root) && !place.own) return
  const visit = { server: serverOf(place), agent, board }
  try {
    makeDataFolder(project.data)
    writeNote(noteOf(project), [visit, ...without(project, visit)].slice(0, MOST))
  } catch {
    // In a read-only project, hooks simply find no boards.
  }
}

export const forgetVisit = (project: Project, visit: Visit): void =>
  writeNote(noteOf(project), without(project, visit))
