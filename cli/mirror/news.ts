import type { Project } from '../project.ts'
import { warn } from '../terminal.ts'
import { changeState, readState } from './state.ts'

/** Removes and returns the mirror's notices that the user has not seen yet. */
export const takeNews = async (project: Project): Promise<string[]> =>
  readState(project).news.length > 0 ? changeState(project, (state) => state.news.splice(0)) : []

export async function tellNews(project: Project): Promise<void> {
  for (const line of await takeNews(project)) warn(line)
}
