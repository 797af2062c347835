import { join } from 'node:path'
import { z } from 'zod'
import { readNote, writeNote } from '../files.ts'
import { withLock } from '../lock.ts'
import type { Project } from '../project.ts'
import { fileSchema } from './folder.ts'

/** A board and its file, as they were when they last agreed. */
const baseSchema = z.object({ name: z.string(), digest: z.string(), updatedAt: z.string() })

const stateSchema = z.object({
  /** The id of the server run that wrote this state. */
  instance: z.string().default(''),
  /** By board. */
  bases: z.record(z.string(), baseSchema).default(() => ({})),
  files: z.array(fileSchema).default(() => []),
  /** What blocked the last pass. */
  warnings: z.array(z.string()).default(() => []),
  /** What no command has told the user yet. */
  news: z.array(z.string()).default(() => []),
})

export type Base = z.infer<typeof baseSchema>
export type State = z.infer<typeof stateSchema>

const noteOf = ({ data }: Project): string => join(data, 'mirror.json')

/** Missing state is safe: a file that differs from its board is then merged with it. */
export const readState = (project: Project): State =>
  readNote(noteOf(project), stateSchema) ?? stateSchema.parse({})

/** Reads and updates the state under a lock, which the server and the commands share. */
export function changeState<Result>(
  project: Project,
  change: (state: State) => Result | Promise<Result>,
): Promise<Result> {
  return withLock(join(project.data, 'mirror.lock'), async () => {
    const state = readState(project)
    const before = JSON.stringify(state)
    try {
      return await change(state)
    } finally {
      if (JSON.stringify(state) !== before) writeNote(noteOf(project), state)
    }
  })
}
