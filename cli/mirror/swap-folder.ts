import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { readNote, writeNote } from '../files.ts'
import type { Project } from '../project.ts'
import { pathOf } from './folder.ts'

/** Each swap has a folder with its files and a note. It is in `boards/`, since a rename cannot leave its file system. */

const FOLDER = '.drawroom-swaps'
const NOTE = 'note.json'

const fileSchema = z.object({ name: z.string().refine((name) => name === basename(name)), hash: z.string() })
const noteSchema = z.object({
  at: z.number(),
  from: fileSchema.extend({ identity: z.string().optional() }).optional(),
  to: fileSchema.optional(),
})

type Note = z.infer<typeof noteSchema>

export interface Swap extends Note {
  folder: string
  /** The new file. */
  draft: string
  /** The old file, while the swap is under way. */
  taken: string
  /** The old file, once it is over. */
  replaced: string
}

const swapAt = (folder: string, note: Note): Swap => ({
  ...note,
  folder,
  draft: join(folder, 'draft'),
  taken: join(folder, 'taken'),
  replaced: join(folder, 'replaced'),
})

/** Changes when the file is written, but unlike a stamp not when it is moved. */
export function identityOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false })
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`
}

export function beginSwap(project: Project, files: Omit<Note, 'at'>): Swap {
  const parent = pathOf(project, FOLDER)
  mkdirSync(parent, { recursive: true })
  if (!identityOf(join(parent, '.gitignore'))) writeFileSync(join(parent, '.gitignore'), '*\n')
  const [folder, note] = [mkdtempSync(join(parent, 'swap-')), { ...files, at: Date.now() }]
  writeNote(join(folder, NOTE), note)
  // A file system with no hard links must fail here, and not once a file has been moved aside.
  linkSync(join(folder, NOTE), join(folder, 'probe'))
  return swapAt(folder, note)
}

export const endSwap = ({ folder }: Swap): void => rmSync(folder, { recursive: true, force: true })

/** The swaps on disk, oldest first. One that was interrupted before it had a note has moved nothing. */
export function swapsOf(project: Project): Swap[] {
  const parent = pathOf(project, FOLDER)
  if (!existsSync(parent) || !lstatSync(parent).isDirectory()) return []
  return readdirSync(parent)
    .filter((name) => name.startsWith('swap-'))
    .map((name) => swapAt(join(parent, name), readNote(join(parent, name, NOTE), noteSchema) ?? { at: 0 }))
    .toSorted((a, b) => a.at - b.at)
}

export function removeSwapsFolderIfEmpty(project: Project): void {
  if (swapsOf(project).length === 0) rmSync(pathOf(project, FOLDER), { recursive: true, force: true })
}
