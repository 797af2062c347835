import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isProblem } from '../../protocol/problem.ts'
import type { Section } from '../../protocol/metadata.ts'
import type { Connection } from '../connection.ts'
import { Failure, failureOf } from '../failure.ts'
import { pathIn } from '../follow/listing.ts'
import { formatOf } from '../formats.ts'
import { markResolved } from '../git/unmerged.ts'
import { ProjectFiles } from './project-files.ts'

/** Exports that are committed beside a board, and that `drawroom check` keeps current. */

type Recipe = Section<'pictures'>[string]

const FORMATS = ['png', 'svg', 'mermaid']

/** A board's file says which paths to write, so each must be a picture's, and inside the project. */
function targetOf(root: string, path: string): string {
  const absolute = new ProjectFiles(root).allow(path)
  if (FORMATS.includes(formatOf(absolute) ?? '')) return absolute
  throw new Failure(
    'failed',
    `${path} cannot be kept current, since its name does not end in .png, .svg or .mmd.`,
  )
}

/** Cards' screenshots are left out, since a clone has none. */
const render = ({ call }: Connection, board: string, path: string, recipe: Recipe): Promise<Blob> =>
  call('export', { ...recipe, board, format: formatOf(path), captures: false })

/** Records a picture as one to keep current, and returns it. */
export async function keepPicture(
  connection: Connection,
  board: string,
  output: string,
  recipe: Recipe,
): Promise<Blob> {
  const { root } = connection.project
  const path = pathIn(root, targetOf(root, pathIn(root, resolve(output))))
  if (recipe.compare || recipe.format !== formatOf(path))
    throw new Failure(
      'usage',
      '--keep takes a picture of the board as it is, in the format that its name says.',
    )
  const picture = await render(connection, board, path, recipe)
  await connection.call('reportProject', { board, pictures: { [path]: recipe } })
  return picture
}

/** Returns what is wrong with a picture, if anything, and whether it has now been written again. */
export async function checkPicture(
  connection: Connection,
  board: string,
  path: string,
  recipe: Recipe,
  fix: boolean,
): Promise<{ text: string; isFixed?: boolean } | undefined> {
  try {
    const absolute = targetOf(connection.project.root, path)
    const wanted = Buffer.from(await (await render(connection, board, path, recipe)).bytes())
    const found = existsSync(absolute) ? readFileSync(absolute) : undefined
    // git may have checked a text out with other line ends.
    const asText = (bytes: Buffer): string => bytes.toString('latin1').replaceAll('\r\n', '\n')
    if (found && asText(found) === asText(wanted)) {
      if (fix) markResolved(connection.project.root, path)
      return undefined
    }
    if (fix) {
      mkdirSync(dirname(absolute), { recursive: true })
      writeFileSync(absolute, wanted)
      markResolved(connection.project.root, path)
    }
    return { text: `the picture ${path} ${found ? 'differs from its board' : 'is missing'}.`, isFixed: fix }
  } catch (error) {
    if (isProblem(error, 'unavailable')) throw error
    return { text: `the picture ${path} cannot be made: ${failureOf(error).message}` }
  }
}
