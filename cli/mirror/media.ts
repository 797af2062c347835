import { existsSync, globSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Failure } from '../failure.ts'
import { writeWhole } from '../files.ts'
import type { Project } from '../project.ts'
import { hashOf } from './folder.ts'

/** A board's earlier versions share its images and files, which are kept once, in `media/` beside them. */

const EMBEDDED = /"(data:[^"\\]{4000}[^"\\]*)"/g
const SHARED = /"asset:drawroom-([\da-f]{64})"/g

/** A drawing's text with a reference in place of each large data URL. */
export const withMediaShared = (folder: string, text: string): string =>
  text.replace(EMBEDDED, (_, url: string) => {
    const hash = hashOf(url)
    if (!existsSync(join(folder, 'media', hash))) writeWhole(join(folder, 'media', hash), url)
    return `"asset:drawroom-${hash}"`
  })

/** Makes a version whole again, wherever in the project it has been copied to. */
export const withMediaEmbedded = ({ data }: Project, text: string, name: string): string =>
  text.replace(SHARED, (_, hash: string) => {
    const [found] = globSync(`versions/*/media/${hash}`, { cwd: data })
    if (found) return `"${readFileSync(join(data, found), 'utf8')}"`
    throw new Failure(
      'failed',
      `${name} is an earlier version, whose images are in the .drawroom folder that it came from.`,
    )
  })

export function removeUnusedMedia(folder: string): void {
  const media = join(folder, 'media')
  if (!existsSync(media)) return
  const files = readdirSync(folder).filter((name) => name.endsWith('.tldr'))
  const used = new Set(
    files.flatMap((name) =>
      Array.from(readFileSync(join(folder, name), 'utf8').matchAll(SHARED), ([, hash]) => hash),
    ),
  )
  for (const hash of readdirSync(media)) if (!used.has(hash)) rmSync(join(media, hash))
}
